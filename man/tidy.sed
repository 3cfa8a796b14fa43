# Mends what mandoc objects to in lowdown's output.

# The constant-width font is CR; not every formatter knows it as C.
s/\\fC/\\f(CR/g

# A heading needs no paragraph macro after it. One heading may follow another.
:heading
/^\.S[HS]$/ {
    N
    n
    /^\.[LP]P$/d
    b heading
}
