package dev.nomadacl.web;

import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Request bodies as bytes, whatever their content type claims: curl calls everything a form. */
public final class Bodies {
    static final int LARGEST_BYTES = 10 * 1024 * 1024;

    private Bodies() {}

    /** Arrives off the event loop, since parsing or hashing 10 MB takes a while. */
    public static Mono<byte[]> of(ServerWebExchange exchange) {
        return bytes(exchange.getRequest().getBody()).publishOn(Schedulers.boundedElastic());
    }

    static Mono<byte[]> bytes(Flux<DataBuffer> content) {
        return DataBufferUtils.join(content, LARGEST_BYTES)
                .map(buffer -> {
                    byte[] bytes = new byte[buffer.readableByteCount()];
                    buffer.read(bytes);
                    DataBufferUtils.release(buffer);
                    return bytes;
                })
                .defaultIfEmpty(new byte[0]);
    }
}
