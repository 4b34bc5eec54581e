/** The typed, non-blocking Nomad client. Every version quirk lives here. */
@NullMarked
package dev.nomadacl.nomad;

import org.jspecify.annotations.NullMarked;
