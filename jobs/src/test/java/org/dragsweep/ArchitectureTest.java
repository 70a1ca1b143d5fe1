package org.dragsweep;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the layout that docs/architecture.md describes. */
class ArchitectureTest {
    /** Each package may use those before it. */
    private static final List<String> LAYERS = List.of(
            "model",
            "grid",
            "sweep",
            "engine",
            "analysis",
            "study",
            "selftest",
            "store",
            "bench",
            "spark",
            "query",
            "report",
            "cli");

    private static final JavaClasses CLASSES = new ClassFileImporter().importPath("jobs/target/classes");

    private static String[] packages(List<String> names) {
        return names.stream().map(name -> "org.dragsweep." + name + "..").toArray(String[]::new);
    }

    @Test
    void dataFlowsOneWay() {
        assertThat(CLASSES)
                .isNotEmpty()
                .allMatch(type -> LAYERS.contains(type.getPackageName().split("\\.", -1)[2]));
        for (int i = 1; i < LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(0, i)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(i, LAYERS.size())))
                    .check(CLASSES);
        }
        slices().matching("org.dragsweep.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "jcuda.., engine.cuda",
        "org.objectweb.asm.., engine.cpu.wide",
        "org.apache.parquet.., store.parquet",
        "org.apache.hadoop.., store",
        "org.apache.spark.., spark query",
        "org.duckdb.., query",
        "picocli.., cli"
    })
    void aLibraryStaysInItsPackages(String library, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(List.of(users.split(" "))))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }

    @Test
    void runningASweepNeedsNoSparkSql() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.dragsweep.query")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.spark.sql..")
                .check(CLASSES);
    }
}
