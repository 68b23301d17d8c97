/*
 * Moves the code that watching a cluster does not run away from the code that it does. Linux maps a program in
 * blocks of 64 KiB or more, so when the two are mixed nearly all of it becomes resident.
 *
 * The patterns are of mangled names, where a path is `6upkeel4demo`, or `upkeel..demo..` inside an `impl`.
 * The first that fits decides. One that is wrong or out of date costs memory, and nothing else.
 */
SECTIONS {
  .text.grouped : {
    /* What every start runs of the modules below. */
    *(.text.*drop_in_place* .text.*ValueEnum* .text.*OwnFlags* .text.*7stackit8settings* .text.*7Stackit4open*
      .text.*6Output3new* .text.*6Output3say* .text.*7Journal8modified* .text.*7screens2Ui* .text.*7screens5Input*
      .text.*8Forwards6status* .text.*is_next_to_fleet* .text.*Domain$GT$7analyse*
      .text.*smallsort11insert_tail* .text.*14driftsort_main*)

    /* Small generic functions, whose copies would otherwise lie in every block. */
    *(.text.*Feed$LT$T$GT$5watch* .text.*8grow_one* .text.*9drop_slow* .text.*drop..Drop* .text.*clone..Clone* .text.*Concat*)

    /* Sorting long lists, and generic code that mostly reads files, STACKIT's replies or kinds that few clusters have. */
    *(.text._ZN4core5slice4sort*)
    *(.text.*10or_default* .text.*serde..private* .text._ZN10serde_json5value* .text.*serde_json..value..*
      .text._ZN10serde_core2de5impls* .text.*core..fmt..Debug*)

    /* The simulator, installs and writes. */
    *(.text.*upkeel4demo* .text.*upkeel..demo..* .text.*upkeel7runbook* .text.*upkeel..runbook..*
      .text.*upkeel6engine* .text.*upkeel..engine..* .text.*5model5plans* .text.*model..plans..*
      .text.*3app7install* .text.*app..install..* .text.*Domain$GT$4plan* .text.*7cluster5drain* .text.*7cluster5daily*)

    /* Commands and screens other than the panes. */
    *(.text.*3cli7install* .text.*3cli6output* .text.*3cli5check* .text.*3cli5write* .text.*3cli6config* .text.*3cli5trace*
      .text.*3app8handover* .text.*3app8snapshot* .text.*3app4pods* .text.*3app5guide* .text.*3app4logs* .text.*3app6report*
      .text.*3app5probe* .text.*3app7listing* .text.*3tui7screens* .text.*tui..screens..* .text.*3tui5fleet* .text.*tui..fleet..*
      .text.*3tui13resource_jobs* .text.*3tui8pod_jobs* .text.*6domain9resources* .text.*5model7capture* .text.*6client7capture*
      .text.*client..capture..* .text.*6client7process* .text.*6client5login* .text.*6client8registry*)

    /* STACKIT, with the libraries that only it and the above use. */
    *(.text.*6client7stackit* .text.*client..stackit..* .text.*objects..stackit..*)
    *(.text.*reqwest* .text.*hickory_* .text.*moka* .text.*5hyper5proto2h1* .text.*hyper..proto..h1..* .text.*rustls6server*
      .text.*rustls..server..* .text.*axum* .text.*matchit* .text.*rcgen* .text.*tungstenite* .text._ZN7similar* .text.*similar..*
      .text.*regex_automata* .text.*regex_syntax* .text.*aho_corasick* .text.*jsonpath_rust* .text.*4pest* .text._ZN3age*
      .text._ZN3tar* .text.*inquire* .text.*quick_xml* .text.*clap_complete* .text.*clap_mangen* .text.*clap_builder6output*
      .text._ZN17annotate_snippets* .text.*data_encoding* .text.*serde_path_to_error* .text.*ratatui_textarea* .text.*fluent_*)
  }
}
INSERT BEFORE .text;
