use super::{ESC, PASSWORD};
use crate::support::ControlPlane;

const VIM: &str = "vim -u NONE -i NONE -N --cmd 'set laststatus=2 statusline=IN-VIM'";

pub fn with_vim(plane: &ControlPlane) {
    let upkeel = plane.upkeel().env("KUBE_EDITOR", VIM).env("EDITOR", "false");
    let mut console = upkeel.console("");
    console.shows("Findings").press(":cm shop\r").shows_row(&["▶", "settings"]);
    console.press("e").shows("IN-VIM").press(":q\r").shows("Nothing has changed");

    // A key at a time, since a reader that competes with vim would take some of them.
    let typed = "the quick brown fox jumps over the lazy dog";
    console.press("e").shows("IN-VIM").press("/quiet\rC");
    for (at, key) in typed.char_indices() {
        console.press(&key.to_string()).shows(typed[..=at].trim());
    }
    console.press(ESC).press(":wq\r").shows("- data.level: quiet").shows(&format!("+ data.level: {typed}"));
    console.press("y").shows("Done: Edit");
    assert_eq!(plane.get("cm/settings -n shop")["data"]["level"], typed);

    // The server's refusal would quote the whole object. The text is kept for another try.
    console.press(":deploy shop\r").shows_row(&["▶", "web"]);
    console.press("e").shows("IN-VIM").press(":%s/image: .*/imge: web:2/\r:wq\r").shows("unknown field");
    console.press("\x0f").shows("IN-VIM").press(":%s/imge/image/\r:wq\r").shows_row(&["+", "web:2"]);
    console.press("y").shows("Done: Edit");
    let container = &plane.get("deployment/web -n shop")["spec"]["template"]["spec"]["containers"][0];
    assert_eq!([&container["image"], &container["env"][0]["value"]], ["web:2", PASSWORD]);

    let before = plane.get("secret/login -n shop");
    console.press(":secret shop\r").shows_row(&["▶", "login"]);
    console
        .press("e")
        .shows("IN-VIM")
        .press(":%s/ jwt:/ renamed:/\r:wq\r")
        .shows("stands for a hidden value");
    console
        .press("\x0f")
        .shows("IN-VIM")
        .press(":%s/renamed/jwt/\rGostringData: {extra: n3w-Value}")
        .press(ESC);
    console.press(":wq\r").shows("+ data.extra: ***").press("y").shows("Done: Edit");
    let after = plane.get("secret/login -n shop");
    assert_eq!(after["data"]["extra"], "bjN3LVZhbHVl");
    for kept in ["/data/pass", "/data/jwt", "/metadata/annotations"] {
        assert_eq!(after.pointer(kept), before.pointer(kept));
    }
    assert!(!console.transcript().contains(PASSWORD));
    for never in [PASSWORD, "n3w-Value", "bjN3LVZhbHVl"] {
        assert!(!upkeel.journal().contains(never), "{never}");
    }
}

pub fn in_the_console(plane: &ControlPlane) {
    let mut console = plane.upkeel().console("");
    console.shows("Findings").press(":wg shop cog\r").shows_row(&["▶", "cog"]);
    console.press("e").shows("Valid, with 0 changes").press("extra: 1\r").shows("Valid, with 1 change");
    console.press("\x03").shows("Your changes are not saved").shows("extra: 1");
    console.press("\x13").shows("+ extra: 1").press("y").shows("Done: Edit");
    assert_eq!(plane.get("widget/cog -n shop")["extra"], 1);
}
