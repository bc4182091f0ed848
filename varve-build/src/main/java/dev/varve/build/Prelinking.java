package dev.varve.build;

import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeModel;
import java.lang.classfile.attribute.NestMembersAttribute;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes the code behind lambdas and pattern switches at build time. Java otherwise generates it for each one on first
 * use, in every process, and then spends the JIT compiler on the generator.
 */
final class Prelinking {
    private static final String LAMBDA = "$$Lambda";

    private final ClassDesc host;
    private final List<ClassDesc> members;
    private final List<ClassModel> lambdas = new ArrayList<>();

    private Prelinking(ClassModel host) {
        this.host = name(host);
        members = host.findAttribute(Attributes.nestMembers()).stream()
                .flatMap(attribute -> attribute.nestMembers().stream())
                .map(ClassEntry::asSymbol)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Takes the classes of a package, and gives those that it should have from now on. */
    static List<ClassModel> link(Collection<ClassModel> types) {
        Map<ClassDesc, List<ClassModel>> nests = types.stream()
                .sorted(Comparator.comparing(type -> type.thisClass().asInternalName()))
                .collect(Collectors.groupingBy(Prelinking::host));
        return types.stream()
                .filter(type -> nests.containsKey(name(type)))
                .flatMap(host -> new Prelinking(host).linkNest(nests.getOrDefault(name(host), List.of())).stream())
                .toList();
    }

    private static ClassDesc name(ClassModel type) {
        return type.thisClass().asSymbol();
    }

    private static ClassDesc host(ClassModel type) {
        return type.findAttribute(Attributes.nestHost())
                .map(attribute -> attribute.nestHost().asSymbol())
                .orElse(name(type));
    }

    /**
     * The host comes first. Classes that it does not list are left from an earlier build, and are dropped. Classes from
     * before Java 11 have no nests, and stay as they are.
     */
    private List<ClassModel> linkNest(List<ClassModel> nest) {
        List<ClassModel> linked = new ArrayList<>(nest);
        linked.removeIf(type -> !name(type).equals(host) && !members.contains(name(type)));
        linked.replaceAll(type -> type.majorVersion() < ClassFile.JAVA_11_VERSION ? type : linkClass(type));
        if (!lambdas.isEmpty()) {
            // A lambda's body is private, so its class has to join the nest.
            ClassTransform newMembers = ClassTransform.dropping(NestMembersAttribute.class::isInstance)
                    .andThen(ClassTransform.endHandler(type -> type.with(NestMembersAttribute.ofSymbols(members))));
            linked.set(0, transform(linked.getFirst(), newMembers));
            linked.addAll(lambdas);
        }
        return linked;
    }

    private static ClassModel transform(ClassModel type, ClassTransform transform) {
        return Rewrite.FORMAT.parse(Rewrite.FORMAT.transformClass(type, transform));
    }

    private ClassModel linkClass(ClassModel type) {
        TypeSwitches switches = new TypeSwitches(type);
        ClassTransform calls = ClassTransform.transformingMethods(
                method -> method.elementStream().anyMatch(part -> part instanceof CodeModel code && needsLinking(code)),
                (method, part) -> {
                    if (part instanceof CodeModel code) {
                        method.withCode(linked -> linkCode(type, code, linked, switches));
                    } else {
                        method.with(part);
                    }
                });
        return transform(transform(type, calls), ClassTransform.endHandler(switches::addMethods));
    }

    private static boolean needsLinking(CodeModel code) {
        return code.elementStream()
                .anyMatch(element -> element instanceof InvokeDynamicInstruction site
                        && (LambdaClass.serves(site) || TypeSwitches.serves(site)));
    }

    /** A plain call is two bytes shorter. Filling them keeps true the offsets that type annotations hold. */
    private void linkCode(ClassModel type, CodeModel code, CodeBuilder linked, TypeSwitches switches) {
        code.forEach(element -> {
            switch (element) {
                case InvokeDynamicInstruction site
                when TypeSwitches.serves(site) ->
                    switches.call(site, linked).nop().nop();
                case InvokeDynamicInstruction site
                when LambdaClass.serves(site) -> {
                    ClassDesc name =
                            ClassDesc.ofInternalName(type.thisClass().asInternalName() + LAMBDA + members.size());
                    members.add(name);
                    lambdas.add(Rewrite.FORMAT.parse(new LambdaClass(name, site).build(host)));
                    linked.invokestatic(name, LambdaClass.FACTORY, site.typeSymbol())
                            .nop()
                            .nop();
                }
                default -> linked.with(element);
            }
        });
        Rewrite.keepFrames(code, linked);
    }
}
