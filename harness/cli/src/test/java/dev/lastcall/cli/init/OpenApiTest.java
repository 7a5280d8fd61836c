package dev.lastcall.cli.init;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.cli.init.SampleProject.Drafted;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupStep;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenApiTest {
  private SampleProject project;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    project = new SampleProject(folder).build();
    project.file("pom.xml", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: integer, minimum: 5, exclusiveMinimum: true, multipleOf: 5} | 10
          {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1} | 0.5
          {type: integer, maximum: -3} | -3
          {type: [string, 'null'], minLength: 6} | "testxx"
          {type: string, maxLength: 2} | "te"
          {type: string, example: 01067} | "01067"
          {type: string, example: 12} | "12"
          {type: number, example: 19.90} | 19.90
          {type: string, format: email} | "${id}@example.invalid"
          {type: string, example: 'https://hooks.corp/x'} | "https://example.invalid/"
          {type: string, format: password, example: hunter2} | "${env:API_V}"
          {example: {apiKey: hunter2, n: 1}} | {"apiKey": "${env:API_API_KEY}", "n": 1}
          {type: object, example: '{"a": true}'} | {"a": true}
          {type: array, minItems: 2, items: {enum: [NO, YES]}} | ["NO", "NO"]
          {anyOf: [{type: 'null'}, {type: boolean}]} | false
          {allOf: [{$ref: '#/x/Cat'}, {required: [b], properties: {b: {const: 2}}}]} | {"lives": 9, "b": 2}
          {oneOf: [{$ref: '#/x/Cat'}], discriminator: {propertyName: is, mapping: {cat: '#/x/Cat'}}} | {"lives": 9, "is": "cat"}
          """)
  void aValueFitsItsSchema(String schema, String json) throws IOException {
    assertThat(withSchema(schema).submit().body()).isEqualTo("{\"v\": " + json + "}");
  }

  @Test
  void textStaysText() throws IOException {
    Drafted draft = withSchema("{example: \"it's \\\"${env:HOME}\\\" $${a\\nload: #\\u2028\"}");

    String sent = Placeholders.fill(draft.submit().body(), name -> "FILLED");
    assertThat(Documents.json(sent).orElseThrow().get("v").asText())
        .isEqualTo("it's \"${env:HOME}\" $${a\nload: #\u2028");
    assertThat(withSchema("{pattern: \"^A\\nlinger: 9s\"}").scenario().linger()).isZero();
  }

  @Test
  void aSchemaWithNoEndIsCutShort() throws IOException {
    assertThat(withSchema("{$ref: '#/x/Tree'}").todos()).contains("has no end");
  }

  @Test
  void aRemoteReferenceIsNotFetched() throws IOException {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Drafted draft =
          withSchema(
              "{$ref: 'http://127.0.0.1:" + server.getLocalPort() + "/money.yaml?key=hunter2'}");

      assertThat(draft.todos()).contains("remote or leads nowhere: money.yaml.");
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void aLoginThatOnlyRedirectsIsAcceptedSo() throws IOException {
    project.file(
        "openapi.yaml",
        """
        openapi: 3.0.3
        security: [{session: []}]
        components: {securitySchemes: {session: {type: apiKey, in: cookie, name: JSESSIONID}}}
        paths:
          /orders: {post: {responses: {202: {}}}}
          /login:
            post:
              requestBody: {content: {application/json: {schema: {properties: {password: {}}}}}}
              responses: {302: {}}
        """);

    assertThat(((SetupStep.Request) project.init().scenario().setup().get(0)).accepted())
        .containsExactly(302);
  }

  @Test
  void swaggerWithTabsAFormLoginAndAKeyInAHeader() throws IOException {
    project.file(
        "docs/api.json",
        """
        \uFEFF{"swagger": "2.0", "basePath": "/v2", "host": "real.corp", "security": [{"key": []}],
        \t"securityDefinitions": {"key": {"type": "apiKey", "in": "header", "name": "X-Auth-Token"}},
        \t"paths": {
        \t"/session": {"post": {"parameters": [
          {"name": "email", "in": "formData"}, {"name": "password", "in": "formData", "default": "hunter2"}],
          "responses": {"200": {"headers": {"X-Auth-Token": {}}}}}},
        \t"/jobs": {"post": {"parameters": [
          {"name": "mode", "in": "query", "required": true, "default": "a b&${c}"},
          {"name": "job", "in": "body", "schema": {"$ref": "parts/job%20s.yml#/Job"}}],
          "responses": {"201": {"headers": {"Location": {}}}}}}}}
        """);
    project.file(
        "docs/parts/job s.yml",
        "Job: {properties: {id: {type: integer}, size: {$ref: '#/Size'}}}\nSize: {default: 3}");

    Drafted draft = project.init();

    assertThat(draft.submit().path()).isEqualTo("/v2/jobs?mode=a%20b%26%24%7Bc%7D");
    assertThat(draft.submit().body()).isEqualTo("{\"size\": 3}");
    assertThat(draft.submit().headers()).containsExactly(entry("X-Auth-Token", "${setup.token}"));
    assertThat(draft.text())
        .contains(
            "id-from: location",
            "- path: /v2/session",
            "email=${env:LOGIN_USER}&password=${env:LOGIN_PASSWORD}",
            "token: {header: X-Auth-Token}")
        .doesNotContain("hunter2", "real.corp", "API_PASSWORD");
  }

  @Test
  void theLikeliestOperationIsTakenAndTheOthersAreListed() throws IOException {
    project.file(
        "openapi.yml",
        """
        openapi: 3.1.0
        components: {securitySchemes: {sso: {type: openIdConnect}}}
        paths:
          /users: {post: {responses: {201: {}}}}
          /mails/{mailId}:
            parameters: [{name: mailId, in: path, schema: {type: string, format: uuid}}]
            put: {security: [{sso: []}], responses: {202: {}}}
          /orders:
            post:
              operationId: place
              requestBody:
                content:
                  application/json:
                    schema: {required: [orderId], properties: {orderId: {type: integer}}}
                    examples: {one: {value: {orderId: 7, gift: true}}}
        """);

    Drafted draft = project.init();
    assertThat(draft.text())
        .contains("another: POST /users, POST /orders.", "method: PUT", "ids: uuid");
    assertThat(draft.submit().path()).isEqualTo("/mails/${id}");
    assertThat(draft.submit().headers())
        .containsExactly(entry("Authorization", "Bearer ${env:API_TOKEN}"));

    assertThat(project.api(null, "place").init().text())
        .contains("'{\"orderId\": ${id}, \"gift\": true}'", "ids: number", "# response: true");
    assertThat(project.api(null, "post /users").init().todos()).contains("The API shows no id");
    assertThatThrownBy(project.api(null, "POST /order")::text)
        .hasMessageContaining("Did you mean \"POST /orders\"");
  }

  @Test
  void aFileMadeFromCodeGetsItsLoginItsPrimitivesAndNoRepeatedKey() throws IOException {
    project.file(
        "api-docs.yaml",
        """
        openapi: 3.0.1
        paths:
          /auth/register: {post: {requestBody: {$ref: '#/x/Account'}}}
          /auth/signin:
            post:
              requestBody: {$ref: '#/x/Account'}
              responses: {200: {content: {'*/*': {schema: {properties: {data: {properties: {jwt: {}}}}}}}}}
          /invoices:
            post:
              requestBody:
                content:
                  application/json:
                    schema:
                      required: [requestId]
                      properties: {requestId: {format: uuid}, cents: {type: integer}, note: {}}
              responses: {200: {content: {'*/*': {schema: {properties: {invoiceId: {}}}}}}}
        x:
          Account: {content: {application/json: {schema: {properties: {login: {}, password: {}}}}}}
        """);

    Drafted draft = project.init();

    assertThat(draft.submit().body()).isEqualTo("{\"requestId\": \"${id}\", \"cents\": 1}");
    assertThat(draft.submit().headers())
        .containsExactly(entry("Authorization", "Bearer ${setup.token}"));
    assertThat(draft.text())
        .contains("- path: /auth/signin", "{token: /data/jwt}", "{json: /invoiceId}", "ids: uuid");
  }

  @Test
  void severalFilesAreListedAndOneInTheJarCanBeNamed() throws IOException {
    String api = "openapi: 3.0.0\npaths: {/%s: {post: {}}}";
    project
        .entry("a/ours.yaml", api.formatted("ours"))
        .entry("theirs.yaml", api.formatted("theirs"))
        .build();

    assertThat(project.init().todos()).contains("one of a/ours.yaml, theirs.yaml");
    assertThat(project.api(Path.of("a/ours.yaml"), null).init().submit().path()).isEqualTo("/ours");
    assertThatThrownBy(project.api(project.file("x.yaml", "a: b"), null)::text)
        .hasMessageContaining("not an OpenAPI file");
  }

  @ParameterizedTest
  @CsvSource({
    "'', /jobs, /shop/jobs",
    "/shop, /jobs, /shop/jobs",
    "/, /shop/jobs, /shop/jobs",
    "https://a.corp/v1/, /jobs, /shop/v1/jobs"
  })
  void theContextPathStandsOnce(String server, String path, String whole) throws IOException {
    project
        .libraries("spring-boot")
        .entry("application.properties", "server.servlet.context-path=/shop")
        .entry(
            "api.yaml",
            "openapi: 3.0.0\nservers: [{url: '%s'}]\npaths: {%s: {post: {}}}"
                .formatted(server, path))
        .build();

    assertThat(project.init().submit().path()).isEqualTo(whole);
  }

  private Drafted withSchema(String schema) throws IOException {
    project.file(
        "src/main/api/openapi.yaml",
        """
        openapi: 3.1.0
        paths:
          /jobs:
            post:
              requestBody:
                content:
                  application/json:
                    schema: {required: [v], properties: {v: %s}}
        x:
          Cat: {required: [lives, id], properties: {lives: {default: 9}, id: {readOnly: true}, pet: {}}}
          Tree: {required: [l, r], properties: {l: {$ref: '#/x/Tree'}, r: {$ref: '#/x/Tree'}}}
        """
            .formatted(schema));
    return project.init();
  }
}
