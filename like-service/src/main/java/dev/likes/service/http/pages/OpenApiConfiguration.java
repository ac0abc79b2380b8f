package dev.likes.service.http.pages;

import static java.util.Objects.requireNonNull;

import dev.likes.service.http.access.Caller;
import dev.likes.service.http.server.Problem;
import dev.likes.service.runtime.settings.LikeSettings;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.util.Yaml31;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.io.IOException;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;

/** The OpenAPI document starts from {@code openapi.yml}, and gains the controllers' routes and the error reply. */
@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration {

    @Bean
    OpenAPI openApi(LikeSettings settings) throws IOException {
        SpringDocUtils.getConfig().addRequestWrapperToIgnore(Caller.class);
        OpenAPI api =
                Yaml31.mapper().readValue(new ClassPathResource("openapi.yml").getContentAsByteArray(), OpenAPI.class);
        requireNonNull(api.getComponents().getSecuritySchemes().get("userId"))
                .setName(settings.auth().userHeader());
        return api;
    }

    @Bean
    OpenApiCustomizer problemReplies() {
        var problem = new ApiResponse()
                .description("An error")
                .content(new Content()
                        .addMediaType(
                                "application/problem+json", new MediaType().schema(new Schema<>().$ref("Problem"))));
        return api -> {
            ModelConverters.getInstance(true).read(Problem.class).forEach(api.getComponents()::addSchemas);
            api.getPaths()
                    .values()
                    .forEach(path -> path.readOperations()
                            .forEach(route -> route.getResponses().addApiResponse("default", problem)));
        };
    }
}
