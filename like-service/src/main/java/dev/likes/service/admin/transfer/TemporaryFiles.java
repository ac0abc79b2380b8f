package dev.likes.service.admin.transfer;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;

/** Where an import keeps what it has read, and a backup its copy. A file has no name once it is open, so not even a killed process leaves it behind. */
final class TemporaryFiles {

    private static final int PIECE = 1 << 16;

    private TemporaryFiles() {}

    static FileChannel open() {
        return open(empty -> {});
    }

    /** Something that needs the file's name fills it first. */
    static FileChannel open(Consumer<Path> fill) {
        try {
            Path file = Files.createTempFile("like-service-", ".bin");
            try {
                fill.accept(file);
            } catch (RuntimeException failure) {
                Files.delete(file);
                throw failure;
            }
            return FileChannel.open(
                    file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException failure) {
            throw unwritable(failure);
        }
    }

    /** A failure of the upload stays its own. */
    static void copy(InputStream upload, FileChannel file) throws IOException {
        OutputStream out = Channels.newOutputStream(file);
        for (byte[] bytes = upload.readNBytes(PIECE); bytes.length > 0; bytes = upload.readNBytes(PIECE)) {
            try {
                out.write(bytes);
            } catch (IOException failure) {
                throw unwritable(failure);
            }
        }
    }

    static Refusal unwritable(IOException failure) {
        return new Refusal(
                Reason.DISK_UNAVAILABLE,
                "The service cannot write to its temporary directory: " + failure.getMessage(),
                failure);
    }
}
