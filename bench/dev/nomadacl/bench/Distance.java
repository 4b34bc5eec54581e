package dev.nomadacl.bench;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Puts a round trip between a client and Nomad. It only holds bytes back, on one thread, since a network takes none of
 * the machine's CPU time and the fault proxy takes much.
 */
@SuppressWarnings("FutureReturnValueIgnored")
final class Distance implements AutoCloseable {
    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final Channel listener;

    Distance(URI nomad, Duration roundTrip) {
        listener = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel client) {
                        pair(client, nomad, roundTrip);
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .syncUninterruptibly()
                .channel();
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + ((InetSocketAddress) listener.localAddress()).getPort());
    }

    /** The whole delay is on the way there, which costs one timer for a call instead of two. */
    private void pair(Channel client, URI nomad, Duration roundTrip) {
        var connecting = new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .handler(passingTo(client, Duration.ZERO))
                .connect(nomad.getHost(), nomad.getPort());
        client.pipeline().addLast(passingTo(connecting.channel(), roundTrip));
        connecting.addListener(connected -> client.config().setAutoRead(true));
    }

    private static ChannelInboundHandlerAdapter passingTo(Channel other, Duration delay) {
        return new ChannelInboundHandlerAdapter() {
            @Override
            public void channelRead(ChannelHandlerContext context, Object bytes) {
                context.executor().schedule(() -> other.writeAndFlush(bytes), delay.toNanos(), TimeUnit.NANOSECONDS);
            }

            @Override
            public void channelInactive(ChannelHandlerContext context) {
                context.executor().schedule(() -> other.close(), delay.toNanos(), TimeUnit.NANOSECONDS);
            }

            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable broken) {
                context.close();
            }
        };
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }
}
