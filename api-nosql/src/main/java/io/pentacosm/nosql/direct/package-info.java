/** Direct mode: address discovery, and the RNTBD protocol as a second transport in front of the same handlers. */
@NullMarked
package io.pentacosm.nosql.direct;

import org.jspecify.annotations.NullMarked;
