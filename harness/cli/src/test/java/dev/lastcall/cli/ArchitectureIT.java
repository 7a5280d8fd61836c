package dev.lastcall.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each module uses only what lies below it. */
class ArchitectureIT {
  private static final String CORE =
      "dev.lastcall.scenario.. dev.lastcall.history.. dev.lastcall.check.. dev.lastcall.verdict..";
  private static final String RECORDINGS = CORE + " dev.lastcall.recordings..";
  private static final String FILES = RECORDINGS + " dev.lastcall.files..";
  private static final String ENGINE = FILES + " dev.lastcall.report.. dev.lastcall.engine..";
  private static final String OPTIONAL =
      "dev.lastcall.mysql.. dev.lastcall.kafka.. dev.lastcall.rabbitmq.. dev.lastcall.grpc..";

  private static JavaClasses classesOf(String module) {
    return new ClassFileImporter().importPath(Path.of("../..", module, "target/classes"));
  }

  static Stream<String[]> modules() {
    return Stream.of(
        new String[] {"harness/core", CORE},
        new String[] {"harness/probe", "dev.lastcall.probe.."},
        new String[] {"harness/gate", "dev.lastcall.gate.."},
        new String[] {"reports", CORE + " dev.lastcall.report.."},
        new String[] {"harness/recordings", RECORDINGS},
        new String[] {"harness/files", FILES},
        new String[] {"harness/engine", ENGINE},
        new String[] {"harness/campaign", ENGINE},
        new String[] {"harness/runtime-process", ENGINE + " dev.lastcall.runtime.process.."},
        new String[] {"harness/runtime-container", ENGINE + " dev.lastcall.runtime.container.."},
        new String[] {"harness/mysql", ENGINE + " dev.lastcall.mysql.."},
        new String[] {"harness/kafka", ENGINE + " dev.lastcall.kafka.."},
        new String[] {"harness/rabbitmq", ENGINE + " dev.lastcall.rabbitmq.."},
        new String[] {"harness/grpc", ENGINE + " dev.lastcall.grpc.."},
        new String[] {"harness/junit", ENGINE + " dev.lastcall.junit.. " + OPTIONAL},
        new String[] {"harness/cli", ENGINE + " dev.lastcall.cli.."},
        new String[] {"target-indexer", "dev.lastcall.indexer.. dev.lastcall.defects.."},
        new String[] {"target-service", "dev.lastcall.thumbnails.. dev.lastcall.defects.."});
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("modules")
  void aModuleUsesOnlyWhatItMay(String module, String allowed) {
    JavaClasses classes = classesOf(module);
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("dev.lastcall..")
                .and(
                    com.tngtech.archunit.base.DescribedPredicate.not(
                        resideInAnyPackage(allowed.split(" ")))))
        .check(classes);
    if (!module.matches(".*(engine|container|mysql|kafka|rabbitmq|junit)")) {
      noClasses()
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage("org.testcontainers..", "com.github.dockerjava..")
          .check(classes);
    }
  }

  @Test
  void theContainerRuntimeKnowsNoProduct() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "dev.lastcall.engine.dependency..",
            "dev.lastcall.engine.proxy..",
            "org.postgresql..",
            "org.testcontainers.postgresql..",
            "org.testcontainers.toxiproxy..")
        .check(classesOf("harness/runtime-container"));
  }

  @Test
  void theEngineLeavesDockersClientToTheRuntime() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.github.dockerjava..")
        .check(classesOf("harness/engine"));
  }

  @Test
  void theCoreHasNoInputOutputThreadsOrClock() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(net|sql|nio\\.channels)\\..*|java\\.io\\.(?!Serializable).*|java\\.nio\\.file\\.Files|java\\.lang\\.(Thread|System|Runtime)"
                + "|java\\.util\\.concurrent\\.(?!Callable).*|java\\.time\\.(Clock|Instant|.*DateTime)")
        .check(classesOf("harness/core"));
  }

  @ParameterizedTest
  @CsvSource({
    "target-service, dev.lastcall.thumbnails..",
    "target-indexer, dev.lastcall.indexer.."
  })
  void aReferenceServiceKnowsNothingOfItsDefects(String module, String itsPackage) {
    noClasses()
        .that()
        .resideInAPackage(itsPackage)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.lastcall.defects..")
        .check(classesOf(module));
  }
}
