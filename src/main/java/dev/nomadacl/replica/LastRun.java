package dev.nomadacl.replica;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;

/** A file that a console keeps locked while it runs. Whoever gets the lock next has proof that that console has ended. */
final class LastRun implements AutoCloseable {
    private final FileChannel file;
    private final String ended;

    LastRun(Path folder, String id) throws IOException {
        file = FileChannel.open(folder.resolve("replica.lock"), CREATE, READ, WRITE);
        ended = tryLock() ? replaceWith(id) : "";
    }

    boolean hasEnded(String id) {
        return id.equals(ended);
    }

    private boolean tryLock() throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
    }

    private String replaceWith(String id) throws IOException {
        String before = new String(Channels.newInputStream(file).readAllBytes(), UTF_8);
        file.truncate(0).write(ByteBuffer.wrap(id.getBytes(UTF_8)));
        return before;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
