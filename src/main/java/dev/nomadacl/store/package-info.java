/** Transactions and the JDBC threads, behind a reactive API. */
@NullMarked
package dev.nomadacl.store;

import org.jspecify.annotations.NullMarked;
