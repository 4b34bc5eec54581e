package dev.nomadacl.nomad;

import java.time.Duration;
import java.util.List;

/**
 * All objects of one kind.
 *
 * @param index the Raft index of the last change that the list reflects
 * @param clockSkew how far Nomad's clock is ahead of ours, to about a second
 */
public record Listing<T>(List<T> items, long index, Duration clockSkew) {}
