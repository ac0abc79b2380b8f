package dev.likes.service.admin.transfer;

import dev.likes.service.model.failure.Reason;
import dev.likes.service.model.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;

/** The next so many bytes of a request body, which hold one dump. Closing it leaves the body open. */
public final class DumpUpload extends InputStream {

    private final InputStream body;
    private long left;
    private byte last;

    public DumpUpload(InputStream body, long length) {
        this.body = new LimitedUpload(body, length);
        this.left = length;
    }

    @Override
    public int read() throws IOException {
        var one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = left == 0 ? -1 : body.read(buffer, offset, (int) Math.min(length, left));
        left -= Math.max(0, read);
        // In UTF-16, a zero byte may follow a line break.
        for (int i = Math.max(0, read - 2); i < read; i++) {
            last = buffer[offset + i] == 0 ? last : buffer[offset + i];
        }
        return read;
    }

    /** Call it once all is read. A row that was cut short can still look like a row, of another user. */
    void requireWhole() {
        if (left > 0) {
            throw new Refusal(Reason.INVALID_FILE, "The upload lacks its last " + left + " bytes");
        }
        if (last != '\n' && last != '\r') {
            throw new Refusal(
                    Reason.INVALID_FILE, "Its last row has no line break, so it may have broken off; make it again");
        }
    }
}
