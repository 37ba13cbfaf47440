// Enums with bodies, when-mappings, data classes, null checks and collection builders are all safe.
// expect: none
package cases.everydaydeclarations

enum class Operator(val symbol: String) {
    PLUS("+") {
        override fun apply(a: Int, b: Int) = a + b
    },
    TIMES("*") {
        override fun apply(a: Int, b: Int) = a * b
    };

    abstract fun apply(a: Int, b: Int): Int

    companion object {
        val bySymbol = entries.associateBy { it.symbol }
    }
}

data class Version(val major: Int, val minor: Int = 0) {
    init {
        require(major >= 0) { "negative version" }
    }

    companion object {
        const val SEPARATOR = "."
        val FIRST = Version(1)
        val PATTERN = Regex("""\d+\.\d+""")
    }
}

interface Clock {
    fun now(): Long = 0

    companion object Frozen : Clock
}

object Tables {
    lateinit var owner: String
    val precedence = Operator.entries.map {
        when (it) {
            Operator.PLUS -> 1
            Operator.TIMES -> 2
        }
    }
    val names = buildMap { put("first", Version.FIRST.copy(minor = 1)) }
    val home: String = System.getProperty("user.home")
    val workers: Int = System.getenv("WORKERS")?.toIntOrNull() ?: 4
}
