/** The audited path for writes of all but tokens, which are made one at a time and finish before they reply. */
@NullMarked
package dev.nomadacl.change.acl;

import org.jspecify.annotations.NullMarked;
