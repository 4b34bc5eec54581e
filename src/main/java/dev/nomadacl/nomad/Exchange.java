package dev.nomadacl.nomad;

import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.pool.ChannelPool;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateEvent;
import io.netty.util.AttributeKey;
import io.netty.util.concurrent.Future;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.MonoSink;

/** One request and its reply. It ends once, and all of it runs on the connections' thread. */
@SuppressWarnings("FutureReturnValueIgnored")
final class Exchange {
    private static final int LARGEST_BODY_BYTES = 32 * 1024 * 1024;
    private static final AttributeKey<@Nullable Exchange> CURRENT = AttributeKey.valueOf("exchange");

    /** @param longestSilence if given, it replaces the time-out after each piece */
    record Pieces(Consumer<byte[]> receiver, @Nullable Duration longestSilence) {}

    private final FullHttpRequest request;
    private final @Nullable Pieces pieces;
    private final ChannelPool pool;
    private final Addresses addresses;
    private final EventLoop loop;
    private final MonoSink<Reply> sink;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream(0);
    private @Nullable Future<?> timer;
    private @Nullable Channel channel;
    private @Nullable HttpResponse head;
    private long arrivedAt;
    private boolean over;

    Exchange(
            FullHttpRequest request,
            @Nullable Pieces pieces,
            ChannelPool pool,
            Addresses addresses,
            EventLoop loop,
            MonoSink<Reply> sink) {
        this.request = request;
        this.pieces = pieces;
        this.pool = pool;
        this.addresses = addresses;
        this.loop = loop;
        this.sink = sink;
    }

    void start(Duration timeout) {
        giveUpAfter(timeout);
        connect(1);
    }

    void abandon() {
        end(false);
    }

    private void connect(int tries) {
        int turn = addresses.turn();
        Future<Channel> acquired = pool.acquire();
        acquired.addListener(done -> {
            if (acquired.isSuccess() && over) {
                pool.release(acquired.getNow());
            } else if (acquired.isSuccess()) {
                sendOver(acquired.getNow());
            } else if (addresses.failed(turn, tries) && !over) {
                connect(tries + 1);
            } else {
                fail(NomadException.notSent(acquired.cause()));
            }
        });
    }

    private void sendOver(Channel connection) {
        channel = connection;
        SslHandler tls = connection.pipeline().get(SslHandler.class);
        if (tls == null) {
            write(connection);
            return;
        }
        tls.handshakeFuture().addListener(handshake -> {
            if (!handshake.isSuccess()) {
                fail(NomadException.notSent(handshake.cause()));
            } else if (!over) {
                write(connection);
            }
        });
    }

    private void write(Channel connection) {
        connection.attr(CURRENT).set(this);
        connection.writeAndFlush(request).addListener(ChannelFutureListener.FIRE_EXCEPTION_ON_FAILURE);
    }

    private void read(HttpObject part) {
        if (part.decoderResult().isFailure()) {
            fail(
                    part.decoderResult().cause() instanceof PrematureChannelClosureException
                            ? closedEarly()
                            : NomadException.unreadable());
        } else if (part instanceof HttpResponse response) {
            head = response.status().codeClass() == HttpStatusClass.INFORMATIONAL ? null : response;
            arrivedAt = System.currentTimeMillis();
        } else if (part instanceof HttpContent content && head != null) {
            read(head, content);
        }
    }

    private void read(HttpResponse response, HttpContent content) {
        byte[] bytes = ByteBufUtil.getBytes(content.content());
        int status = response.status().code();
        if (pieces != null && Reply.isSuccess(status)) {
            Optional.ofNullable(pieces.longestSilence()).ifPresent(this::giveUpAfter);
            pieces.receiver().accept(bytes);
        } else if (body.size() < LARGEST_BODY_BYTES) {
            body.writeBytes(bytes);
        } else {
            fail(NomadException.unreadable());
        }
        if (content instanceof LastHttpContent && end(HttpUtil.isKeepAlive(response))) {
            sink.success(new Reply(status, response.headers(), arrivedAt, body.toByteArray()));
        }
    }

    private void giveUpAfter(Duration time) {
        stopTimer();
        timer = loop.schedule(() -> fail(new TimeoutException()), time.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void stopTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private void fail(Throwable why) {
        if (end(false)) {
            sink.error(why);
        }
    }

    /** The connection goes back before the caller hears, so that the caller's next request can use it. */
    private boolean end(boolean reusable) {
        if (over) {
            return false;
        }
        over = true;
        stopTimer();
        if (channel != null) {
            channel.attr(CURRENT).set(null);
            Channel used = channel;
            (reusable ? used.newSucceededFuture() : used.close()).addListener(done -> pool.release(used));
        }
        return true;
    }

    private static IOException closedEarly() {
        return new IOException("the connection was closed before the reply was complete");
    }

    /** Passes what happens on a connection to the exchange that has it. One that has none is only ever closed. */
    static final class Listener extends SimpleChannelInboundHandler<HttpObject> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
            tell(context, exchange -> exchange.read(part));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            tell(context, exchange -> exchange.fail(cause));
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            tell(context, exchange -> exchange.fail(closedEarly()));
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof IdleStateEvent) {
                tell(context, exchange -> {});
            }
        }

        private static void tell(ChannelHandlerContext context, Consumer<Exchange> news) {
            Exchange exchange = context.channel().attr(CURRENT).get();
            if (exchange == null) {
                context.close();
            } else {
                news.accept(exchange);
            }
        }
    }
}
