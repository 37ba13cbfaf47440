// With start = false the thread is only created.
// expect: none
package cases.threadfunctiontoldnottostart

import kotlin.concurrent.thread

object Reaper {
    private val worker = thread(start = false, isDaemon = true) { println("reaping") }

    fun begin() = worker.start()
}
