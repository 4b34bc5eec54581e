/** What the log has on record for each object. Comparing it with the inventory tells our changes from outside ones. */
@NullMarked
package dev.nomadacl.change.ledger;

import org.jspecify.annotations.NullMarked;
