/** What the cluster's policies and roles give its tokens: the inventory, read through the evaluator. */
@NullMarked
package dev.nomadacl.grants;

import org.jspecify.annotations.NullMarked;
