package dev.likes.service.runtime.launch;

import java.nio.file.FileSystemException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.core.annotation.Order;

/** Jetty and imports need a temporary folder, which a read-only file system lacks. */
@Order(1)
class TemporaryFolderFailures extends AbstractFailureAnalyzer<FileSystemException> {

    @Override
    protected @Nullable FailureAnalysis analyze(Throwable root, FileSystemException failure) {
        String folder = System.getProperty("java.io.tmpdir");
        return String.valueOf(failure.getFile()).startsWith(Path.of(folder).toString())
                ? new FailureAnalysis(
                        "The temporary folder " + folder + " is missing, or cannot be written",
                        "Mount a writable folder there, or name another with -Djava.io.tmpdir",
                        failure)
                : null;
    }
}
