// The file is read when the property is first used, not when the object is initialized.
// expect: none
package cases.lazyreadisneverforced

import java.io.File

object Hosts {
    val text: String by lazy { File("/etc/hosts").readText() }
}
