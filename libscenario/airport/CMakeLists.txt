scenario_library(airport
    PUBLIC scenario::schedule scenario::geometry $<TARGET_NAME_IF_EXISTS:scenario::crowd>
    PRIVATE Boost::headers)
