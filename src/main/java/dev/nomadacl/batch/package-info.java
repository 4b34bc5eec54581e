/** The bulk form, and the pages and routes that start and follow batches. */
@NullMarked
package dev.nomadacl.batch;

import org.jspecify.annotations.NullMarked;
