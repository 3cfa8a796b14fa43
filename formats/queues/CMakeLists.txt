scenario_library(formats_queues PUBLIC scenario::evacuation scenario::formats_study
    PRIVATE scenario::formats_evacuation scenario::formats_frames scenario::formats_page scenario::formats_town_picture)
