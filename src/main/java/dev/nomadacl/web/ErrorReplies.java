package dev.nomadacl.web;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.text.Json;
import dev.nomadacl.text.Uuids;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.webflux.error.ErrorWebExceptionHandler;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.annotation.Order;
import org.springframework.core.codec.DecodingException;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.reactive.resource.NoResourceFoundException;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.ServerWebExchangeDecorator;
import org.springframework.web.server.WebSession;
import org.springframework.web.server.session.InMemoryWebSessionStore;
import org.thymeleaf.spring6.view.reactive.ThymeleafReactiveViewResolver;
import reactor.core.publisher.Mono;

/** Turns every failure into problem details for scripts, a notice for htmx, or a page. */
@Component
@Order(-2)
class ErrorReplies implements ErrorWebExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorReplies.class);

    private final ThymeleafReactiveViewResolver views;

    ErrorReplies(ThymeleafReactiveViewResolver views) {
        this.views = views;
    }

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable error) {
        ServerHttpResponse response = exchange.getResponse();
        if (response.isCommitted()) {
            // The connection is dropped, so that half a download cannot look complete.
            return Mono.error(error);
        }
        ErrorResponse known = explain(error);
        Map<String, Object> problem = problem(known);
        response.setStatusCode(known.getStatusCode());
        response.getHeaders().remove(HttpHeaders.CONTENT_DISPOSITION);
        response.getHeaders().remove(HttpHeaders.CONTENT_TYPE);
        response.getHeaders().remove(HttpHeaders.CONTENT_LENGTH);
        response.getHeaders().addAll(known.getHeaders());
        if (Requests.isApi(exchange)) {
            response.getHeaders().setContentType(MediaType.APPLICATION_PROBLEM_JSON);
            return response.writeWith(Mono.just(response.bufferFactory().wrap(Json.MAPPER.writeValueAsBytes(problem))));
        }
        boolean part = Requests.isHtmx(exchange);
        if (part) {
            // A form that has a place for its result gets its errors there, next to what was typed.
            if (!String.valueOf(exchange.getRequest().getHeaders().getFirst("HX-Target"))
                    .endsWith("-result")) {
                response.getHeaders().set("HX-Retarget", "#notice");
            }
            response.getHeaders().set("HX-Reswap", "innerHTML");
            response.getHeaders().set("HX-Reselect", ".problem");
            response.getHeaders().set("HX-Replace-Url", "false");
        }
        return views.resolveViewName(part ? "problem :: problem" : "problem", Locale.ENGLISH)
                .flatMap(view -> view.render(
                        Map.of(
                                "problem",
                                problem,
                                "repeatable",
                                exchange.getRequest().getMethod().equals(HttpMethod.GET)),
                        MediaType.TEXT_HTML,
                        sessionOptional(exchange)));
    }

    /** Thymeleaf loads the session for every page, and a failure to load it may be what this page is about. */
    private static ServerWebExchange sessionOptional(ServerWebExchange exchange) {
        return new ServerWebExchangeDecorator(exchange) {
            @Override
            public Mono<WebSession> getSession() {
                return super.getSession().onErrorResume(failure -> new InMemoryWebSessionStore().createWebSession());
            }
        };
    }

    private static ErrorResponse explain(Throwable error) {
        if (error instanceof DataBufferLimitException
                || NestedExceptionUtils.getRootCause(error) instanceof DataBufferLimitException) {
            return BodyLimit.tooLarge();
        }
        if (error instanceof NoResourceFoundException
                || (error instanceof ErrorResponse reply
                        && reply.getStatusCode().value() == 404
                        && reply.getBody().getDetail() == null)) {
            return new ResponseStatusException(HttpStatus.NOT_FOUND, "There is nothing at this address.");
        }
        if (error instanceof ErrorResponse known) {
            return known;
        }
        if (error instanceof DecodingException) {
            return new ResponseStatusException(HttpStatus.BAD_REQUEST, "The request's body cannot be read.");
        }
        LOG.error("A request failed", error);
        return new ResponseStatusException(
                HttpStatus.INTERNAL_SERVER_ERROR, "The console hit a fault of its own. The process log has the cause.");
    }

    /** There is no {@code instance}: the path may hold a pasted secret, as may whatever the framework quotes. */
    private static Map<String, Object> problem(ErrorResponse error) {
        ProblemDetail body = error.getBody();
        String title = requireNonNullElse(body.getTitle(), "Error");
        String detail = requireNonNullElse(body.getDetail(), title);
        Map<String, Object> problem = new LinkedHashMap<>();
        problem.put("type", "about:blank");
        problem.put("title", title);
        problem.put("status", body.getStatus());
        problem.put("detail", Uuids.mask(detail));
        problem.putAll(requireNonNullElse(body.getProperties(), Map.of()));
        return problem;
    }
}
