package dev.varve.build;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.NestHostAttribute;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DirectMethodHandleDesc.Kind;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/** The class that {@code LambdaMetafactory} would make for a lambda or method reference. */
final class LambdaClass {
    /** A static method with the call site's signature. */
    static final String FACTORY = "of$";

    private static final String INSTANCE = "INSTANCE";

    private final ClassDesc name;
    private final InvokeDynamicInstruction site;
    private final List<ClassDesc> captures;
    private final MethodTypeDesc constructor;

    LambdaClass(ClassDesc name, InvokeDynamicInstruction site) {
        this.name = name;
        this.site = site;
        captures = site.typeSymbol().parameterList();
        constructor = MethodTypeDesc.of(CD_void, captures);
    }

    /** Those that can be serialized, or that box or unbox a value on its way, are left to Java. */
    static boolean serves(InvokeDynamicInstruction site) {
        if (!site.bootstrapMethod().methodName().equals("metafactory")
                || target(site).kind() == Kind.SPECIAL
                || target(site).kind() == Kind.INTERFACE_SPECIAL) {
            return false;
        }
        MethodTypeDesc given =
                erased(site).insertParameterTypes(0, site.typeSymbol().parameterArray());
        MethodTypeDesc wanted = target(site).invocationType();
        return kinds(given.parameterList()).equals(kinds(wanted.parameterList()))
                && (given.returnType().equals(CD_void)
                        || TypeKind.from(given.returnType()) == TypeKind.from(wanted.returnType()));
    }

    private static List<TypeKind> kinds(List<ClassDesc> types) {
        return types.stream().map(TypeKind::from).toList();
    }

    private static MethodTypeDesc erased(InvokeDynamicInstruction site) {
        return (MethodTypeDesc) site.bootstrapArgs().get(0);
    }

    private static DirectMethodHandleDesc target(InvokeDynamicInstruction site) {
        return (DirectMethodHandleDesc) site.bootstrapArgs().get(1);
    }

    byte[] build(ClassDesc nestHost) {
        return Rewrite.FORMAT.build(name, type -> {
            type.withFlags(ACC_FINAL | ACC_SYNTHETIC)
                    .withInterfaceSymbols(site.typeSymbol().returnType())
                    .with(NestHostAttribute.of(nestHost))
                    .withMethodBody(INIT_NAME, constructor, ACC_PRIVATE, this::initialize)
                    .withMethodBody(site.name().stringValue(), erased(site), ACC_PUBLIC, this::forward);
            for (int index = 0; index < captures.size(); index++) {
                type.withField(field(index), captures.get(index), ACC_PRIVATE | ACC_FINAL);
            }
            addFactory(type);
        });
    }

    private static String field(int index) {
        return "captured" + index;
    }

    private void initialize(CodeBuilder code) {
        code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
        for (int index = 0; index < captures.size(); index++) {
            load(code.aload(0), index, captures.get(index)).putfield(name, field(index), captures.get(index));
        }
        code.return_();
    }

    /** A lambda that captures nothing has one instance. */
    private void addFactory(ClassBuilder type) {
        if (captures.isEmpty()) {
            type.withField(INSTANCE, name, ACC_PRIVATE | ACC_STATIC | ACC_FINAL);
            type.withMethodBody(
                    CLASS_INIT_NAME,
                    MTD_void,
                    ACC_STATIC,
                    code -> create(code).putstatic(name, INSTANCE, name).return_());
        }
        type.withMethodBody(
                FACTORY,
                site.typeSymbol(),
                ACC_STATIC,
                code -> (captures.isEmpty() ? code.getstatic(name, INSTANCE, name) : create(code)).areturn());
    }

    private CodeBuilder create(CodeBuilder code) {
        code.new_(name).dup();
        for (int index = 0; index < captures.size(); index++) {
            load(code, index, captures.get(index));
        }
        return code.invokespecial(name, INIT_NAME, constructor);
    }

    private static CodeBuilder load(CodeBuilder code, int parameter, ClassDesc type) {
        return code.loadLocal(TypeKind.from(type), code.parameterSlot(parameter));
    }

    private void forward(CodeBuilder code) {
        DirectMethodHandleDesc target = target(site);
        MethodTypeDesc declared = erased(site);
        MethodTypeDesc instantiated = (MethodTypeDesc) site.bootstrapArgs().get(2);
        if (target.kind() == Kind.CONSTRUCTOR) {
            code.new_(target.owner()).dup();
        }
        for (int index = 0; index < captures.size(); index++) {
            code.aload(0).getfield(name, field(index), captures.get(index));
        }
        for (int index = 0; index < declared.parameterCount(); index++) {
            load(code, index, declared.parameterType(index));
            cast(code, declared.parameterType(index), instantiated.parameterType(index));
        }
        Opcode call = switch (target.kind()) {
            case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
            case VIRTUAL -> Opcode.INVOKEVIRTUAL;
            case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
            default -> Opcode.INVOKESPECIAL;
        };
        code.invoke(
                call,
                target.owner(),
                target.methodName(),
                MethodTypeDesc.ofDescriptor(target.lookupDescriptor()),
                target.isOwnerInterface());
        cast(code, target.invocationType().returnType(), declared.returnType());
        code.return_(TypeKind.from(declared.returnType()));
    }

    private static void cast(CodeBuilder code, ClassDesc from, ClassDesc to) {
        if (!to.isPrimitive() && !to.equals(from) && !to.equals(CD_Object)) {
            code.checkcast(to);
        }
    }
}
