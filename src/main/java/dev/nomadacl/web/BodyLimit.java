package dev.nomadacl.web;

import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Refuses a large body before reading it. An upload must fit in memory: past that Spring would spool it, secrets and all, to disk. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 2)
class BodyLimit implements WebFilter {
    /** A file of the largest size, and room for the rest of its form. */
    private static final long LARGEST_BYTES = Bodies.LARGEST_BYTES + 1024L * 1024;

    static ResponseStatusException tooLarge() {
        return new ResponseStatusException(HttpStatus.CONTENT_TOO_LARGE, "A request or a file can be 10 MB at most.");
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        HttpHeaders headers = exchange.getRequest().getHeaders();
        if (headers.getContentLength() > LARGEST_BYTES) {
            return Mono.error(tooLarge());
        }
        boolean multipart = StringUtils.startsWithIgnoreCase(headers.getFirst(HttpHeaders.CONTENT_TYPE), "multipart/");
        if (multipart && headers.getContentLength() < 0) {
            return Mono.error(
                    new ResponseStatusException(HttpStatus.LENGTH_REQUIRED, "An upload needs a Content-Length."));
        }
        return chain.filter(exchange);
    }
}
