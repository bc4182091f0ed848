package dev.varve.build;

import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.attribute.StackMapFrameInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.ObjectVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.SimpleVerificationTypeInfo;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;

/** Gives a class a method for each of its switches over types, with the contract of {@code SwitchBootstraps.typeSwitch}. */
final class TypeSwitches {
    private static final String NAME = "typeSwitch";
    private static final MethodTypeDesc SIGNATURE = MethodTypeDesc.of(CD_int, CD_Object, CD_int);

    private final ClassModel owner;
    private final List<List<ConstantDesc>> switches = new ArrayList<>();

    TypeSwitches(ClassModel owner) {
        this.owner = owner;
    }

    /** Those that have constants among their cases are left to Java. */
    static boolean serves(InvokeDynamicInstruction site) {
        return site.bootstrapMethod().methodName().equals(NAME)
                && site.bootstrapArgs().stream()
                        .allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive());
    }

    CodeBuilder call(InvokeDynamicInstruction site, CodeBuilder code) {
        boolean inInterface = owner.flags().has(AccessFlag.INTERFACE);
        code.invokestatic(owner.thisClass().asSymbol(), NAME + "$" + switches.size(), SIGNATURE, inInterface);
        switches.add(site.bootstrapArgs());
        return code;
    }

    void addMethods(ClassBuilder type) {
        for (int index = 0; index < switches.size(); index++) {
            List<ConstantDesc> cases = switches.get(index);
            type.withMethodBody(
                    NAME + "$" + index,
                    SIGNATURE,
                    ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC,
                    code -> select(cases, code));
        }
    }

    /** From a value and the first case to try: -1 for null, else the first case that fits, else the number of cases. */
    private static void select(List<ConstantDesc> cases, CodeBuilder code) {
        List<StackMapFrameInfo> frames = new ArrayList<>();
        Label next = code.newLabel();
        code.aload(0).ifnonnull(next).iconst_m1().ireturn();
        for (int index = 0; index <= cases.size(); index++) {
            code.labelBinding(next);
            frames.add(StackMapFrameInfo.of(
                    next,
                    List.of(ObjectVerificationTypeInfo.of(CD_Object), SimpleVerificationTypeInfo.INTEGER),
                    List.of()));
            if (index < cases.size()) {
                next = code.newLabel();
                code.aload(0).instanceOf((ClassDesc) cases.get(index)).ifeq(next);
                code.iload(1).loadConstant(index).if_icmpgt(next);
            }
            code.loadConstant(index).ireturn();
        }
        code.with(StackMapTableAttribute.of(frames));
    }
}
