package dev.nomadacl.operations;

import reactor.core.publisher.Mono;

/** Gauges that take work to read. They are read for each scrape, and cost nothing otherwise. */
interface Readings {
    Mono<Void> take();
}
