/** The ways in which events leave the console. */
@NullMarked
package dev.nomadacl.audit.export;

import org.jspecify.annotations.NullMarked;
