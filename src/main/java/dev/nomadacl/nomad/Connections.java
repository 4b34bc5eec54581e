package dev.nomadacl.nomad;

import static java.util.Objects.requireNonNull;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.pool.AbstractChannelPoolHandler;
import io.netty.channel.pool.ChannelPool;
import io.netty.channel.pool.FixedChannelPool;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.channel.socket.nio.NioDomainSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.resolver.NameResolver;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.UriComponents;
import org.springframework.web.util.UriComponentsBuilder;
import reactor.core.publisher.Mono;

/**
 * The one pool of connections to Nomad: Netty's own, on one thread. Through WebClient and Reactor Netty a call took more
 * CPU time than Nomad needs to answer it.
 */
final class Connections implements AutoCloseable {
    /** Idle connections count against Nomad's limit for our address, so they are given back soon. */
    private static final int IDLE_SECONDS = 15;

    private final NomadSettings settings;
    private final EventLoop loop = new MultiThreadIoEventLoopGroup(
                    1, new DefaultThreadFactory("nomad", true), NioIoHandler.newFactory())
            .next();
    private final Addresses addresses;
    private final ChannelPool pool;

    Connections(NomadSettings settings) {
        this(
                settings,
                loop -> new DnsNameResolverBuilder(loop)
                        .datagramChannelType(NioDatagramChannel.class)
                        .socketChannelType(NioSocketChannel.class)
                        .build());
    }

    Connections(NomadSettings settings, Function<EventLoop, NameResolver<InetAddress>> dns) {
        this.settings = settings;
        this.addresses = new Addresses(loop, dns.apply(loop));
        this.pool = new FixedChannelPool(
                bootstrap(),
                new AbstractChannelPoolHandler() {
                    @Override
                    public void channelCreated(Channel channel) {
                        equip(channel);
                    }
                },
                settings.maxConnections());
    }

    /**
     * Sends the request once. Cancelling closes its connection.
     *
     * @param timeout for all of it, the wait for a connection included
     * @param pieces if given, gets the body of a success as it arrives
     */
    Mono<Reply> send(Supplier<FullHttpRequest> request, Duration timeout, Exchange.@Nullable Pieces pieces) {
        return Mono.create(sink -> {
            Exchange exchange = new Exchange(request.get(), pieces, pool, addresses, loop, sink);
            onLoop(() -> exchange.start(timeout));
            sink.onCancel(() -> onLoop(exchange::abandon));
        });
    }

    private void onLoop(Runnable work) {
        if (loop.inEventLoop()) {
            work.run();
        } else if (!loop.isShuttingDown()) {
            loop.execute(work);
        }
    }

    private Bootstrap bootstrap() {
        Bootstrap bootstrap = new Bootstrap()
                .group(loop)
                .option(
                        ChannelOption.CONNECT_TIMEOUT_MILLIS,
                        (int) settings.timeout().toMillis() / 3);
        String socket = settings.socket();
        if (socket != null) {
            return bootstrap
                    .channel(NioDomainSocketChannel.class)
                    .disableResolver()
                    .remoteAddress(UnixDomainSocketAddress.of(socket));
        }
        return bootstrap
                .channel(NioSocketChannel.class)
                .resolver(addresses.asGroup())
                .remoteAddress(InetSocketAddress.createUnresolved(host(), port()));
    }

    private void equip(Channel channel) {
        if (isSecure()) {
            channel.pipeline().addLast(settings.tls().handler(channel.alloc(), host(), port()));
        }
        channel.pipeline()
                .addLast(new IdleStateHandler(0, 0, IDLE_SECONDS), new HttpClientCodec(), new Exchange.Listener());
    }

    private boolean isSecure() {
        return "https".equals(settings.address().getScheme());
    }

    private String host() {
        return requireNonNull(endpoint().getHost()).replaceAll("[\\[\\]]", "");
    }

    private int port() {
        int port = endpoint().getPort();
        return port >= 0 ? port : isSecure() ? 443 : 80;
    }

    /** {@code URI} finds no host in a name with an underscore, as Compose gives them. */
    private UriComponents endpoint() {
        return UriComponentsBuilder.fromUriString(settings.address().toString()).build();
    }

    /** Ending the thread closes its connections. */
    @Override
    public void close() {
        var unused = loop.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }
}
