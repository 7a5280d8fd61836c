package dev.lastcall.engine.dependency.wiremock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.FilesAndQueries;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StubFolderTest {
  private static final String WITH_BODY = "{'request': {}, 'response': {'bodyFileName': 'b.json'}}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "mappings/a.json, .",
    "mappings/a.json, mappings",
    "a.json, .",
    "sub/a.JSON, .",
    "a.json, a.json",
    "mappings/a.json, mappings/a.json"
  })
  void findsMappingsAndBodiesInEveryLayout(String mapping, String stubs) throws IOException {
    FilesAndQueries.write(
        folder, mapping, WITH_BODY, "__files/b.json", "[1]", "._a.json", "junk", "README.md", "");
    StubFolder read = StubFolder.read(folder.resolve(stubs));
    assertThat(read.stubs()).hasSize(2);
    assertThat(read.bodies().values()).containsExactly(folder.resolve("__files/b.json"));
  }

  @Test
  void refusesABodyThatATemplateCouldNotReach() throws IOException {
    FilesAndQueries.write(
        folder, "a.json", WITH_BODY.replace("b.json", "{{request.path}}"), "__files/a b", "");
    assertThatThrownBy(() -> StubFolder.read(folder))
        .hasMessageContaining("a b, which cannot be given to WireMock");
  }

  @Test
  void ordersByPriorityAndThenLastFirst() throws IOException {
    FilesAndQueries.write(
        folder,
        "a.json",
        "{'name': 'a', 'request': {}, 'response': {}}",
        "b.json",
        "[{'name': 'low', 'priority': 9, 'request': {}, 'response': {}}, {'name': 'high',"
            + " 'priority': 1, 'request': {}, 'response': {}}]",
        "c.json",
        "{'name': 'c', 'request': {}, 'response': {}}");
    assertThat(StubFolder.read(folder).stubs())
        .map(stub -> stub.mapping().path("name").asText())
        .containsExactly("high", "c", "a", "low", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'request': {} 'response': {}} | a.json:1: not valid JSON",
        "{'request': {}, 'response': {}} {} | a.json:1: not valid JSON",
        "{'id': 7} | a.json: not a WireMock mapping",
        "`` | a.json: not a WireMock mapping",
        "{'mappings': []} | holds no WireMock mappings",
        "{'request': {}, 'response': {'bodyFileName': 'x'}} | a.json: bodyFileName \"x\" is not a"
            + " file",
        "{'request': {}, 'response': {'bodyFileName': '../a.json'}} | \"../a.json\" is not a file"
      })
  void namesABadFile(String text, String message) throws IOException {
    FilesAndQueries.write(folder, "a.json", text);
    assertThatThrownBy(() -> StubFolder.read(folder))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }
}
