/** Reading the log, in pages and in the API. */
@NullMarked
package dev.nomadacl.audit.pages;

import org.jspecify.annotations.NullMarked;
