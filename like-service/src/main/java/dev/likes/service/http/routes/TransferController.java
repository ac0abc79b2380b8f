package dev.likes.service.http.routes;

import dev.likes.service.admin.transfer.BackupWriter;
import dev.likes.service.admin.transfer.DumpUpload;
import dev.likes.service.admin.transfer.Exporter;
import dev.likes.service.admin.transfer.ImportOptions;
import dev.likes.service.admin.transfer.Importer;
import dev.likes.service.admin.transfer.LimitedUpload;
import dev.likes.service.admin.transfer.RowReader;
import dev.likes.service.model.BizType;
import dev.likes.service.model.failure.Refusal;
import dev.likes.service.store.BizTypes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/admin/v1")
@Tag(name = "Operations")
class TransferController {

    private final BizTypes types;
    private final Importer importer;
    private final Exporter exporter;

    private final BackupWriter backups;

    TransferController(BizTypes types, Importer importer, Exporter exporter, BackupWriter backups) {
        this.types = types;
        this.importer = importer;
        this.exporter = exporter;
        this.backups = backups;
    }

    /** Windows calls a CSV file {@code application/vnd.ms-excel}. A form's type is refused, as curl strips a file's line breaks for it. */
    @PostMapping(
            path = "/import/{bizType}",
            consumes = {"text/csv", "text/*", "application/csv", "application/vnd.ms-excel", "application/octet-stream"
            })
    @Operation(
            summary = "Import likes from CSV with the columns biz_id and user_id",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            content = @Content(mediaType = "text/csv", schema = @Schema(type = "string"))))
    @ImportParameters
    RowReader.Report importCsv(@PathVariable String bizType, HttpServletRequest request) throws IOException {
        return importer.run(
                types.named(bizType),
                new LimitedUpload(request.getInputStream(), request.getContentLengthLong()),
                optionsOf(bizType, request));
    }

    @PostMapping(path = "/import/{bizType}/catch-up", consumes = "application/octet-stream")
    @Operation(
            summary = "Import the difference between two dumps, which are sent one after the other",
            requestBody =
                    @io.swagger.v3.oas.annotations.parameters.RequestBody(
                            content = @Content(schema = @Schema(type = "string", format = "binary"))))
    @ImportParameters
    Importer.CaughtUp catchUp(
            @PathVariable String bizType,
            @Parameter(description = "The length of the earlier dump", example = "19") @RequestParam("before-bytes")
                    long beforeBytes,
            @Parameter(description = "The length of the later dump", example = "23") @RequestParam("after-bytes")
                    long afterBytes,
            @Parameter(description = "By default a hundredth of the earlier dump's likes", example = "100")
                    @RequestParam(name = "max-removals", required = false)
                    @Nullable
                    Long maxRemovals,
            @Parameter(description = "Go on although the service has not remembered users' clicks")
                    @RequestParam(name = "ignore-clicks", defaultValue = "false")
                    boolean ignoreClicks,
            HttpServletRequest request)
            throws IOException {
        if (beforeBytes < 0 || afterBytes < 0 || (maxRemovals != null && maxRemovals < 0)) {
            throw Refusal.invalid("before-bytes, after-bytes and max-removals cannot be negative");
        }
        return importer.catchUp(
                types.named(bizType),
                new DumpUpload(request.getInputStream(), beforeBytes),
                new DumpUpload(request.getInputStream(), afterBytes),
                new Importer.Allowed(
                        maxRemovals == null ? OptionalLong.empty() : OptionalLong.of(maxRemovals), ignoreClicks),
                optionsOf(bizType, request));
    }

    @GetMapping("/export/{bizType}")
    @Operation(summary = "Export likes as CSV, after a flush")
    @ApiResponse(responseCode = "200", content = @Content(mediaType = "text/csv", schema = @Schema(type = "string")))
    void exportCsv(@PathVariable String bizType, HttpServletResponse response) throws IOException {
        BizType type = types.named(bizType);
        exporter.likes(type, csvFile(type.name() + "-likes", response));
    }

    @GetMapping("/backup")
    @Operation(summary = "A consistent copy of SQLite's file; 404 on another store")
    @ApiResponse(
            responseCode = "200",
            content =
                    @Content(
                            mediaType = "application/vnd.sqlite3",
                            schema = @Schema(type = "string", format = "binary")))
    void backUp(HttpServletResponse response) throws IOException {
        backups.write(bytes -> {
            response.setContentType("application/vnd.sqlite3");
            response.setContentLengthLong(bytes);
            response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"likes.db\"");
            return response.getOutputStream();
        });
    }

    /** Begins a reply that a browser saves under this name. */
    static OutputStream csvFile(String name, HttpServletResponse response) throws IOException {
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + ".csv\"");
        return response.getOutputStream();
    }

    private ImportOptions optionsOf(String bizType, HttpServletRequest request) {
        return ImportOptions.of(
                types.named(bizType),
                types.configured().stream().map(BizType::name).toList(),
                request.getParameterMap());
    }
}
