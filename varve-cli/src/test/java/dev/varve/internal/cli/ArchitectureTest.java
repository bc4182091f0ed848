package dev.varve.internal.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The modules' order, and what stays out of them. */
class ArchitectureTest {
    /** Each module's packages, lowest module first. */
    private static final List<List<String>> MODULES = List.of(
            List.of("dev.varve.error..", "dev.varve.variant..", "dev.varve.internal.variant.."),
            List.of("dev.varve.internal.columnar.."),
            List.of("dev.varve.internal.parquet.."),
            List.of("dev.varve.internal.delta.."),
            List.of("dev.varve.sql..", "dev.varve.jdbc..", "dev.varve.internal.sql.."),
            List.of("dev.varve.internal.cli.."));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.varve");

    private static String[] packages(int from, int to) {
        return MODULES.subList(from, to).stream().flatMap(List::stream).toArray(String[]::new);
    }

    @Test
    void everyClassBelongsToAModule() {
        noClasses()
                .should()
                .resideOutsideOfPackages(packages(0, MODULES.size()))
                .check(CLASSES);
    }

    @Test
    void aModuleDependsOnlyOnThoseBelowIt() {
        for (int module = 1; module < MODULES.size(); module++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(0, module))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(module, MODULES.size()))
                    .check(CLASSES);
        }
    }

    @Test
    void deltaKernelIsUsedInOnePackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.varve.internal.delta.kernel..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.delta..")
                .check(CLASSES);
    }

    @Test
    void nothingShippedUsesHadoopScalaOrSpark() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hadoop..", "scala..", "org.apache.spark..")
                .check(CLASSES);
    }
}
