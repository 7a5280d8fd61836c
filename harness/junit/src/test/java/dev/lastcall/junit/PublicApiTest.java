package dev.lastcall.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The public API is the sources that this module's pom.xml gathers for Javadoc. */
class PublicApiTest {
  private static final Pattern OWN_TYPE =
      Pattern.compile("dev\\.lastcall\\.(?:[a-z]+\\.)+[A-Z]\\w*");

  private static final List<Element> api = new ArrayList<>();
  private static final List<String> hidden = new ArrayList<>();
  private static Elements elements;

  @BeforeAll
  static void readTheSources() throws IOException {
    List<Path> sources;
    try (Stream<Path> all = Files.walk(Path.of("target", "api"))) {
      sources = all.filter(Files::isRegularFile).toList();
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8);
    JavacTask task =
        (JavacTask)
            javac.getTask(
                null,
                files,
                null,
                List.of("-proc:none"),
                null,
                files.getJavaFileObjectsFromPaths(sources));
    elements = task.getElements();
    task.analyze().forEach(PublicApiTest::collect);
  }

  private static void collect(Element element) {
    if (Collections.disjoint(element.getModifiers(), Set.of(Modifier.PUBLIC, Modifier.PROTECTED))
        || element.getKind() == ElementKind.RECORD_COMPONENT) {
      return;
    }
    if (String.valueOf(elements.getDocComment(element)).contains("@hidden")) {
      hidden.add(element.getEnclosingElement().getSimpleName() + "." + element.getSimpleName());
      return;
    }
    api.add(element);
    element.getEnclosedElements().forEach(PublicApiTest::collect);
  }

  @Test
  void itHoldsTheTypesThatTheDocsShow() {
    assertThat(types())
        .contains(
            "dev.lastcall.junit.Lastcall",
            "dev.lastcall.junit.Scenarios",
            "dev.lastcall.engine.certify.CertifyOptions",
            "dev.lastcall.scenario.Outcomes.Row");
  }

  @Test
  void noSignatureExposesAnotherTypeOfLastcall() {
    Set<String> types = types();

    assertThat(api)
        .allSatisfy(
            element ->
                assertThat(OWN_TYPE.matcher(signature(element)).results().map(it -> it.group()))
                    .as("%s in %s", element, element.getEnclosingElement())
                    .isSubsetOf(types));
    assertThat(hidden)
        .containsExactlyInAnyOrder(
            "RunResult.<init>",
            "RunResult.history",
            "Artifact.Compose",
            "Target.compose",
            "Submit.carrier",
            "Submit.require",
            "Http.carrier",
            "Http.require",
            "Dependency.carrier",
            "Dependency.require");
  }

  @Test
  void everyTypeAndMemberHasJavadoc() {
    assertThat(
            api.stream()
                .filter(it -> !isCoveredElsewhere(it))
                .filter(it -> Objects.requireNonNullElse(elements.getDocComment(it), "").isBlank())
                .map(it -> it.getEnclosingElement() + " " + it))
        .isEmpty();
  }

  private static Set<String> types() {
    return api.stream()
        .filter(TypeElement.class::isInstance)
        .map(Element::toString)
        .collect(Collectors.toSet());
  }

  private static String signature(Element element) {
    if (element instanceof TypeElement type) {
      return type.getSuperclass()
          + " "
          + type.getInterfaces()
          + " "
          + type.getTypeParameters().stream().map(it -> it.getBounds()).toList();
    }
    return element.asType()
        + (element instanceof ExecutableElement code ? " " + code.getThrownTypes() : "");
  }

  /** By the method that it overrides, or by its record's or enum's own comment. */
  private static boolean isCoveredElsewhere(Element element) {
    if (!(element instanceof ExecutableElement code)) {
      return false;
    }
    TypeElement owner = (TypeElement) code.getEnclosingElement();
    String name = code.getSimpleName().toString();
    List<String> parts =
        owner.getRecordComponents().stream().map(it -> it.getSimpleName().toString()).toList();
    List<String> parameters =
        code.getParameters().stream().map(it -> it.getSimpleName().toString()).toList();
    boolean ofRecord =
        name.equals("<init>")
            ? parts.equals(parameters)
            : name.matches("equals|hashCode|toString")
                || (parts.contains(name) && parameters.isEmpty());
    return code.getAnnotation(Override.class) != null
        || (owner.getKind() == ElementKind.RECORD && ofRecord)
        || (owner.getKind() == ElementKind.ENUM && name.matches("values|valueOf"));
  }
}
