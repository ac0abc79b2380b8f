package dev.likes.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.likes.testkit.Http;
import java.net.http.HttpRequest;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The OpenAPI document, against which every reply that a test gets is checked. Here it allows no field that it does not name. */
public final class Contract {

    private static Contract shared;

    private final JsonNode document;
    private final List<Map.Entry<String, Pattern>> paths;
    private final Map<JsonNode, Schema> schemas = new ConcurrentHashMap<>();

    private Contract(JsonNode document) {
        this.document = document;
        document.at("/components/schemas")
                .valueStream()
                .filter(schema -> schema.has("properties"))
                .forEach(schema -> ((ObjectNode) schema).put("additionalProperties", false));
        this.paths = document.get("paths").propertyNames().stream()
                .sorted(Comparator.comparingLong(
                        path -> path.chars().filter(letter -> letter == '{').count()))
                .map(path -> Map.entry(path, Pattern.compile(path.replaceAll("\\{\\w+}", "[^/]+"))))
                .toList();
    }

    /** Every instance has the same. */
    public static synchronized Contract of(Http service) {
        if (shared == null) {
            shared = new Contract(service.get("/v3/api-docs").ok());
        }
        return shared;
    }

    public JsonNode document() {
        return document;
    }

    public void checkEvents(JsonNode body) {
        assertFits(
                document.at("/webhooks/counts/post/requestBody/content/application~1json/schema"),
                body,
                "count events");
    }

    void check(Http.Reply reply) {
        HttpRequest request = reply.response().request();
        String path = request.uri().getRawPath();
        String method = request.method().toLowerCase(Locale.ROOT);
        boolean inTianjisEnvelope =
                request.headers().firstValue("x-request-from").isPresent();
        if (!path.matches("/(api|admin|likes)\\b.*")
                || Set.of("head", "options").contains(method)
                || inTianjisEnvelope) {
            return;
        }
        Optional<JsonNode> operation = paths.stream()
                .filter(known -> known.getValue().matcher(path).matches())
                .flatMap(known -> document.get("paths").get(known.getKey()).optional(method).stream())
                .findFirst();
        assertThat(operation.isPresent() || reply.status() >= 400)
                .as("%s is in the document", request)
                .isTrue();
        String type = reply.header("Content-Type").split(";", -1)[0];
        if (operation.isPresent() && !reply.text().isEmpty()) {
            JsonNode content = operation
                    .get()
                    .get("responses")
                    .get(reply.status() == 200 ? "200" : "default")
                    .path("content");
            assertThat(content.propertyNames()).as("the types of %s", request).contains(type);
            if (type.endsWith("json")) {
                assertFits(content.get(type).get("schema"), reply.json(), request);
            }
        }
    }

    private void assertFits(JsonNode schema, JsonNode value, Object what) {
        Schema whole = schemas.computeIfAbsent(
                schema,
                same -> SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(((ObjectNode) schema.deepCopy()).set("components", document.get("components"))));
        assertThat(whole.validate(value))
                .as("how %s differs from the OpenAPI document", what)
                .isEmpty();
    }
}
