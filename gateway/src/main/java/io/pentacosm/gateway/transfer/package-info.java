/** Import and export: files to records and back, streamed, over the admin route. */
@NullMarked
package io.pentacosm.gateway.transfer;

import org.jspecify.annotations.NullMarked;
