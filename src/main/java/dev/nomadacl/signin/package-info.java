/** Who is acting, and what they may do. */
@NullMarked
package dev.nomadacl.signin;

import org.jspecify.annotations.NullMarked;
