/** Policies: their list, pages, editor, earlier versions and API. */
@NullMarked
package dev.nomadacl.policy;

import org.jspecify.annotations.NullMarked;
