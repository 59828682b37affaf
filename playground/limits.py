"""How much the playground takes on. Each limit is named here once."""

MAX_POINTS = 10_000
MAX_FILE_BYTES = 20 * 2**20
MAX_UNPACKED_BYTES = 100 * 2**20
MAX_SOLVE_SECONDS = 10.0
MAX_FORMULA_CHARACTERS = 500
MAX_NAME_CHARACTERS = 200
MAX_LINK_CHARACTERS = 7_500  # common proxies refuse a request line of more than 8 kB
MAX_COORDINATE = 1e100  # squares and sums of squares must not overflow
MAX_EXERCISES = 500  # in one homework set
MAX_VISITORS = 250  # tabs connected to one server, unless SVM_PLAYGROUND_MAX_VISITORS says
MAX_ADDRESSES = 1_000  # short ones
MAX_ADDRESSES_EACH = 20
MAX_ADDRESS_BYTES = 100 * 2**20  # for all of them together, compressed
SAFE_ADDRESS_HOURS = 3  # an address used this recently never makes way for someone else's
