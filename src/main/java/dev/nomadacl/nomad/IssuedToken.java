package dev.nomadacl.nomad;

import java.time.Duration;

/**
 * A token as Nomad returns it from a create or a single read.
 *
 * @param ttl Nomad's own TTL field, which an update has to repeat; zero if there is none
 */
public record IssuedToken(Token token, Secret secret, Duration ttl) {}
