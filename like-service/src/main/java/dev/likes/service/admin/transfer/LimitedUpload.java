package dev.likes.service.admin.transfer;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A request body that is refused once it is, or says that it will be, too large. */
public final class LimitedUpload extends FilterInputStream {

    private static final long MAX_BYTES = 4L << 30;

    private long bytes;

    /** The declared length is -1 if the client has not said. */
    public LimitedUpload(InputStream body, long declaredLength) {
        super(body);
        requireWithinLimit(declaredLength);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = super.read(buffer, offset, length);
        bytes += Math.max(0, read);
        requireWithinLimit(bytes);
        return read;
    }

    private static void requireWithinLimit(long length) {
        if (length > MAX_BYTES) {
            throw new Refusal(
                    Reason.BODY_TOO_LARGE,
                    "An import may have " + MAX_BYTES + " bytes (4 GiB) at most; split the file");
        }
    }
}
