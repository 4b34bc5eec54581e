/** Starts a real Nomad on loopback, for the demo and for tests. */
@NullMarked
package dev.nomadacl.sandbox;

import org.jspecify.annotations.NullMarked;
