package dev.nomadacl.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.web.Requests;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Serves openapi.yaml as JSON, since many readers of YAML refuse as many aliases as it has. */
@RestController
class ApiDescription {
    private final Mono<Map<String, Object>> document = Mono.fromCallable(ApiDescription::read)
            .subscribeOn(Schedulers.boundedElastic())
            .cache();

    @GetMapping("/api/v1/openapi.json")
    Mono<Map<String, Object>> describe(ServerWebExchange exchange) {
        return document.map(parts -> {
            Map<String, Object> located = new LinkedHashMap<>(parts);
            located.put("servers", List.of(Map.of("url", Requests.url(exchange, "/api/v1"))));
            return located;
        });
    }

    private static Map<String, Object> read() throws IOException {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(Integer.MAX_VALUE);
        return new Yaml(new SafeConstructor(options))
                .load(new ClassPathResource("openapi.yaml").getContentAsString(UTF_8));
    }
}
