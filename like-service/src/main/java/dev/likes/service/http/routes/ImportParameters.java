package dev.likes.service.http.routes;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes {@code ImportOptions} on the API page. */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.RUNTIME)
@Parameter(
        name = "zone",
        in = ParameterIn.QUERY,
        description = "The zone of times that have no offset",
        example = "UTC",
        schema = @Schema(type = "string"))
@Parameter(
        name = "date-order",
        in = ParameterIn.QUERY,
        description = "How to read a date such as 01/02/2025",
        schema =
                @Schema(
                        type = "string",
                        allowableValues = {"day-first", "month-first"}))
@Parameter(
        name = "columns",
        in = ParameterIn.QUERY,
        description = "What the file calls the columns; without a header, their places from 1",
        example = "biz_id:biz_id,user_id:user_id",
        schema = @Schema(type = "string"))
@Parameter(
        name = "reactions",
        in = ParameterIn.QUERY,
        description = "What the values of the reaction column mean, as in 1:up,-1:down,0:skip",
        schema = @Schema(type = "string"))
@Parameter(
        name = "types",
        in = ParameterIn.QUERY,
        description = "What the values of the type column mean, as in Post:article,Video:skip",
        schema = @Schema(type = "string"))
@Parameter(
        name = "header",
        in = ParameterIn.QUERY,
        description = "False for a file whose first row is data",
        schema = @Schema(type = "boolean"))
@Parameter(
        name = "dry-run",
        in = ParameterIn.QUERY,
        description = "Report, and change nothing",
        example = "false",
        schema = @Schema(type = "boolean"))
@interface ImportParameters {}
