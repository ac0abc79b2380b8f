package dev.likes.service.http.pages;

import dev.likes.service.http.routes.StrictRequests;
import dev.likes.service.model.BizType;
import dev.likes.service.runtime.settings.LikeSettings;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.stereotype.Component;

/** Explains the parameters that routes share. The page fills its forms with the examples, so each must work as it is. */
@Component
class ParameterExamples implements OpenApiCustomizer {

    private record Help(String description, @Nullable Object example) {}

    private final Map<String, Help> byName;

    ParameterExamples(LikeSettings settings) {
        String type = settings.types().entrySet().stream()
                .filter(each -> each.getValue().access() == BizType.Access.PUBLIC)
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst()
                .orElse("article");
        this.byName = Map.ofEntries(
                help("bizType", "The kind of item: a name under likes.types", type),
                help("bizId", "The item's id", "42"),
                help("bizIds", "Items' ids, separated by commas", "1,2,3"),
                help("userId", "The user's id", "7"),
                help("reaction", "One of the type's reactions; leave it out for the like", null),
                help("likers", "How many of each item's newest likers to add, from 1 to 10, for up to 100 ids", null),
                help("window", "One of the type's ranking-windows, such as 24h; leave it out for all time", null),
                help("limit", "How many entries, from 1 to 100", 20),
                help("cursor", "The previous page's `next`; leave it out for the first page", null),
                help("repair", "Whether to mend what differs, taking the records as the truth", false),
                help("dry-run", "Give the same reply, and change nothing", false),
                help("name", "A name under likes.webhooks, or rabbitmq", "column"),
                help("zone", "The zone of times that name none, such as Asia/Shanghai", "UTC"));
    }

    private static Map.Entry<String, Help> help(String name, String description, @Nullable Object example) {
        return Map.entry(name, new Help(description, example));
    }

    @Override
    public void customise(OpenAPI api) {
        api.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .map(Operation::getParameters)
                .filter(Objects::nonNull)
                .forEach(parameters -> {
                    parameters.forEach(this::explain);
                    parameters.addAll(idsInQuery(parameters));
                });
    }

    private static List<Parameter> idsInQuery(List<Parameter> parameters) {
        return parameters.stream()
                .map(Parameter::getName)
                .filter(StrictRequests.IDS::contains)
                .map(
                        name -> new Parameter()
                                .name(name)
                                .in("query")
                                .schema(new StringSchema())
                                .description(
                                        "The id, where the path has - in its place. Use this for text, as a proxy may rewrite a path"))
                .toList();
    }

    /** What a route says of its own parameter stands. */
    private void explain(Parameter parameter) {
        Help help = parameter.getDescription() == null ? byName.get(parameter.getName()) : null;
        if (help != null) {
            parameter.setDescription(help.description());
        }
        if (help != null && help.example() != null && parameter.getExample() == null) {
            parameter.setExample(help.example());
        }
    }
}
