/** Reads CSV, xlsx and JSON into token requests. It judges a file's structure, never its values. */
@NullMarked
package dev.nomadacl.batch.file;

import org.jspecify.annotations.NullMarked;
