package dev.nomadacl.testing;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** One connection from the proxy to Nomad. */
final class Upstream implements Closeable {

    private final URI address;
    private final SocketChannel channel;
    private final InputStream in;

    Upstream(URI address) throws IOException {
        this.address = address;
        channel = SocketChannel.open(new InetSocketAddress(address.getHost(), address.getPort()));
        channel.socket().setTcpNoDelay(true);
        in = new BufferedInputStream(channel.socket().getInputStream());
    }

    /** Returns the stream that the reply comes on. */
    InputStream send(HttpMessage request) throws IOException {
        request.write(channel.socket().getOutputStream());
        return in;
    }

    /** Notices a Nomad that hung up while the connection was idle, so that a restart is no fault in itself. */
    boolean isOpenTo(URI wanted) {
        try {
            channel.configureBlocking(false);
            boolean open = channel.read(ByteBuffer.allocate(1)) == 0;
            channel.configureBlocking(true);
            return open && address.equals(wanted);
        } catch (IOException broken) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
