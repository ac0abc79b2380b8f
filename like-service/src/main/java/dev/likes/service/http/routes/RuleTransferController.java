package dev.likes.service.http.routes;

import dev.likes.service.admin.transfer.Exporter;
import dev.likes.service.admin.transfer.LimitedUpload;
import dev.likes.service.admin.transfer.RuleImporter;
import dev.likes.service.model.BizType;
import dev.likes.service.store.BizTypes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Imports and exports items' rules and blocked users as CSV. */
@RestController
@RequestMapping("/admin/v1")
@Tag(name = "Operations")
class RuleTransferController {

    private final BizTypes types;
    private final RuleImporter importer;
    private final Exporter exporter;

    RuleTransferController(BizTypes types, RuleImporter importer, Exporter exporter) {
        this.types = types;
        this.importer = importer;
        this.exporter = exporter;
    }

    /** What both imports take. */
    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.RUNTIME)
    @io.swagger.v3.oas.annotations.parameters.RequestBody(
            content = @Content(mediaType = "text/csv", schema = @Schema(type = "string")))
    @Parameter(
            name = "columns",
            in = ParameterIn.QUERY,
            description =
                    "What the file calls the columns, as in owner:author_id; without a header, their places from 1",
            schema = @Schema(type = "string"))
    @Parameter(
            name = "header",
            in = ParameterIn.QUERY,
            description = "False for a file whose first row is data",
            schema = @Schema(type = "boolean"))
    @Parameter(name = "dry-run", in = ParameterIn.QUERY, schema = @Schema(type = "boolean"))
    @interface CsvOfRules {}

    @PostMapping(
            path = "/import/{bizType}/items",
            consumes = {"text/csv", "text/*", "application/csv", "application/vnd.ms-excel", "application/octet-stream"
            })
    @Operation(summary = "Import items from CSV with the column biz_id, and any of owner, state and into")
    @CsvOfRules
    RuleImporter.RulesImported importItems(@PathVariable String bizType, HttpServletRequest request)
            throws IOException {
        return importer.items(types.named(bizType), upload(request), request.getParameterMap());
    }

    @PostMapping(
            path = "/import/users/blocked",
            consumes = {"text/csv", "text/*", "application/csv", "application/vnd.ms-excel", "application/octet-stream"
            })
    @Operation(summary = "Block the users in a CSV file with the column user_id")
    @CsvOfRules
    RuleImporter.RulesImported importBlocks(HttpServletRequest request) throws IOException {
        return importer.blocks(upload(request), request.getParameterMap());
    }

    @GetMapping("/export/{bizType}/items")
    @Operation(summary = "Export items' owners and states as CSV")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/csv", schema = @Schema(type = "string")))
    void exportItems(@PathVariable String bizType, HttpServletResponse response) throws IOException {
        BizType type = types.named(bizType);
        exporter.items(type, TransferController.csvFile(type.name() + "-items", response));
    }

    @GetMapping("/export/users/blocked")
    @Operation(summary = "Export the blocked users as CSV")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/csv", schema = @Schema(type = "string")))
    void exportBlocks(HttpServletResponse response) throws IOException {
        exporter.blocks(TransferController.csvFile("blocked-users", response));
    }

    private static InputStream upload(HttpServletRequest request) throws IOException {
        return new LimitedUpload(request.getInputStream(), request.getContentLengthLong());
    }
}
