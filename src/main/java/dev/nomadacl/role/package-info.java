/** Roles: their list, pages, form and API. */
@NullMarked
package dev.nomadacl.role;

import org.jspecify.annotations.NullMarked;
