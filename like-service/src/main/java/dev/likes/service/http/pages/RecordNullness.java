package dev.likes.service.http.pages;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Says of a reply what its record's types say: every field is there, and only a {@code @Nullable} one is null or left out. */
@Component
class RecordNullness implements ModelConverter {

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Schema<?> resolved = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
        Class<?> form = Json31.mapper().constructType(type.getType()).getRawClass();
        if (resolved != null && form.isRecord() && !isRequest(form)) {
            String reference = resolved.get$ref();
            Schema<?> schema = reference == null
                    ? resolved
                    : context.getDefinedModels().get(reference.substring(reference.lastIndexOf('/') + 1));
            Stream.of(form.getRecordComponents()).forEach(field -> describe(requireNonNull(schema), field));
        }
        return resolved;
    }

    /** A request's fields are all nullable until they are checked, so its annotation says which it needs. */
    private static boolean isRequest(Class<?> form) {
        var described = form.getAnnotation(io.swagger.v3.oas.annotations.media.Schema.class);
        return described != null && described.name().isEmpty();
    }

    private static void describe(Schema<?> schema, RecordComponent field) {
        boolean nullable = field.getAnnotatedType().isAnnotationPresent(Nullable.class);
        if (nullable
                && (field.getAccessor().isAnnotationPresent(JsonInclude.class)
                        || field.getDeclaringRecord().isAnnotationPresent(JsonInclude.class))) {
            return;
        }
        if (schema.getRequired() == null || !schema.getRequired().contains(field.getName())) {
            schema.addRequiredItem(field.getName());
        }
        if (nullable) {
            requireNonNull(schema.getProperties().get(field.getName())).addType("null");
        }
    }

    @Override
    public boolean isOpenapi31() {
        return true;
    }
}
