// The list of the sealed class's objects is built on first use, after every initializer has finished.
// expect: none
package cases.sealedparentlistsitsobjectslazily

sealed class State {
    object Idle : State()

    object Busy : State()

    companion object {
        val all: List<State> by lazy { listOf(Idle, Busy) }
    }
}
