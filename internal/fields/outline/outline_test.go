package outline

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"configui/internal/envfile"
)

func read(template string) []Key { return Read(envfile.Parse(template)) }

// expect compares one string for each key, in order.
func expect(t *testing.T, cases []example, describe func(*Key) string) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, key := range read(c.template) {
				got = append(got, describe(&key))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

type example struct {
	name, template string
	want           []string
}

func TestKeys(t *testing.T) {
	expect(t, []example{
		{"active and commented out", "A_1=x\n# B_1=y\n#export C_1='z'\n", []string{"A_1=x", "B_1=y", "C_1=z"}},
		{"the active line wins", "#SIZE=s\nSIZE=m\n#SIZE=l\n", []string{"SIZE=m"}},
		{"the last active line wins", "SIZE=s\nOTHER=1\nSIZE=m\n", []string{"SIZE=m", "OTHER=1"}},
		{"an arrow is prose", "# DISK => keep it on disk\nSTORE=\n", []string{"STORE="}},
		{"a spaced equals sign is prose", "# FAST = skips every check\nMODE=\n", []string{"MODE="}},
		{"small letters are prose among capitals", "# width=80\nWRAP=on\n", []string{"WRAP=on"}},
		{"small letters are keys among their like", "# width=80\nwrap=on\n", []string{"width=80", "wrap=on"}},
		{"a wrapped sentence is prose", "# The cache is only ever consulted by the workers when\n# SHARED=1 holds on each of them.\nCACHE=\n", []string{"CACHE="}},
		{"a plain line beats an example", "# For example:\n#   LANES=9\n\n# LANES=2\n", []string{"LANES=2"}},
		{"an example alone is still a key", "# For example:\n#   LANES=9\n", []string{"LANES=9"}},
		{"prose glued to a value", "# STORE=disk <- keeps files here\n# WAIT=5 (in seconds)\n", []string{"STORE=disk", "WAIT=5"}},
		{"a command is prose", "# NOISY=1 npm start\nPORT=1\n", []string{"PORT=1"}},
		{"a broken line still names its key", "SITE_NAME=\"open\n", []string{"SITE_NAME="}},
		{"a quote left open", "# GREETING=\"hello\n", []string{"GREETING=hello"}},
	}, func(k *Key) string { return k.Name + "=" + k.Default })
}

func TestSections(t *testing.T) {
	expect(t, []example{
		{"box", "########\n# Mail #\n########\nA=\n\nB=\n", []string{"Mail", "Mail"}},
		{"one line", "# --- Mail ---\nA=\n# --- Disk ---\nB=\n", []string{"Mail", "Disk"}},
		{"underlined", "# Mail\n# ====\nA=\n", []string{"Mail"}},
		{"brackets", "# [[MAIL]]\nA=\n", []string{"MAIL"}},
		{"opened and closed", "###> acme/mail ###\nA=\n###< acme/mail ###\nB=\n", []string{"acme/mail", ""}},
		{"ended in words", "# === Mail ===\nA=\n# === End of mail ===\nB=\n", []string{"Mail", ""}},
		{"extra hashes", "## Mail\n# Whom to tell.\nA=\n", []string{"Mail"}},
		{"extra hashes on all prose", "## The address that all of the reports are sent to\nA=\n\n## Whom to tell\n\nB=\n", []string{"", ""}},
		{"framed", "#\n# Mail\n#\n\nA=\n", []string{"Mail"}},
		{"two levels", "# ====\n# Out\n# ====\n# -- Mail --\nA=\n# -- Chat --\nB=\n# ====\n# In\n# ====\nC=\n", []string{"Out/Mail", "Out/Chat", "In"}},
		{"three levels", "# ====\n# Out\n# ====\nZ=\n# === Mail ===\n# --- Relay ---\nA=\n", []string{"Out", "Out/Mail › Relay"}},
		{"the file's title", "# ====\n# Acme\n# ====\n\n# --- Mail ---\nA=\n", []string{"Mail"}},
		{"plain words above a group", "# Mail\nMAIL_A=\nMAIL_B=\n\n# Whom to tell.\nMAIL_C=\n\n# How loud to be.\nVOLUME=\n", []string{"Mail", "Mail", "Mail", ""}},
		{"plain words above one key", "# Relay address\nA=\n", []string{""}},
		{"a sentence above a group", "# Set both to send mail\nA=\nB=\n", []string{"", ""}},
		{"plain peers", "# Mail settings\n\nA=\n\n# Disk settings\nB=\nC=\n", []string{"Mail settings", "Disk settings", "Disk settings"}},
		{"a link is no part of it", "# ---- Maps ---- https://maps.test/keys\nA=\n", []string{"Maps"}},
		{"a label over a rule", "# Format:\n# -------\n# a,b\n# Notes:\n# -------\nA=\n", []string{""}},
		{"a tag marks and does not name", "# [required]\n# Whom to tell.\nA=\nB=\n", []string{"", ""}},
		{"help that spells out its key", "# Log folder location\nLOG_FOLDER=\nOTHER=\n", []string{"", ""}},
		{"no empty line above", "A=\n# Mail settings\nB=\nC=\n", []string{"", "Mail settings", "Mail settings"}},
		{"an instruction that ends in settings", "Z=\n\n# Chat (bot) — make a hook in your group settings\nA=\n", []string{"", ""}},
		{"an emoji", "Z=\n\n# 📧 Mail\nA=\n", []string{"", "📧 Mail"}},
		{"an explanation is no part of it", "# Mail - set these to send reports\nMAIL_A=\nMAIL_B=\n", []string{"Mail", "Mail"}},
		{"Chinese", "# ── 邮件 ──\nA=\n\n# 磁盘配置\nB=\nC=\n", []string{"邮件", "邮件/磁盘配置", "邮件/磁盘配置"}},
		{"Russian", "# Почта\nA=\nB=\n", []string{"Почта", "Почта"}},
	}, func(k *Key) string { return strings.Join(k.Section, "/") })
}

func TestHelp(t *testing.T) {
	expect(t, []example{
		{"above and beside", "# Whom to tell.\nA= # One address.\n", []string{"Whom to tell.\nOne address."}},
		{"continued", "A=1 # How many of the lanes\n#     # stay open.\n# Whom to tell.\nB=\n", []string{"How many of the lanes stay open.", "Whom to tell."}},
		{"below", "A=\n# Whom to tell.\nB=\n# When.\n", []string{"Whom to tell.", "When."}},
		{"apart from its key", "Z=\n\n# Whom to tell.\n\nA=\n", []string{"", "Whom to tell."}},
		{"the file's opening is no help", "# Copy this file first.\n\nA=\n", []string{""}},
		{"shared", "# Set these to send mail.\nMAIL_A=\nMAIL_B=\n", []string{"Set these to send mail.", "Set these to send mail."}},
		{"not shared when it is about the first", "# Pick the version to run.\nDB_VERSION=\nDB_PORT=\n", []string{"Pick the version to run.", ""}},
		{"not shared when it lists the first's values", "# Either disk or s3.\nFILES_A=disk\nFILES_B=12\n", []string{"Either disk or s3.", ""}},
		{"a few ideographs are about one key", "Z=\n\n# --- 邮件 ---\n# 端口。\nMAIL_PORT=\nMAIL_HOST=\n", []string{"", "端口。", ""}},
		{"from a legend", "# LANE_COUNT - how many stay open\n# LANE_WIDTH - how wide each is\n\nZ=\n\nLANE_WIDTH=\n", []string{"", "how wide each is"}},
		{"from a paragraph that names it", "Z=\n\n# Try MAIL_PORT 465 too.\n\nY=\n\nMAIL_PORT=\n", []string{"", "Try MAIL_PORT 465 too.", "Try MAIL_PORT 465 too."}},
		{"shared when only a later sentence is about the first", "# Any provider works. The issuer is its URL.\nSSO_ISSUER=\nSSO_CLIENT=\n",
			[]string{"Any provider works. The issuer is its URL.", "Any provider works. The issuer is its URL."}},
		{"not shared after a lone word", "# Required. Make a secret.\nAPP_SECRET=\nAPP_PORT=\n", []string{"Required. Make a secret.", ""}},
		{"a switch's link is shared", "# Enable it: https://a.test\nSSO_ENABLE=\nSSO_CLIENT=\n", []string{"Enable it: https://a.test", "Enable it: https://a.test"}},
		{"through alternatives", "# How big.\n#SIZE=s\nSIZE=m\n", []string{"How big."}},
		{"on each alternative", "# The usual.\n# SIZE=m\n# For crowds.\n# SIZE=l\n", []string{"The usual.\nFor crowds.\nSIZE=l"}},
		{"no lines for tools", "#!/bin/sh\n# shellcheck disable=SC1\n# Whom to tell.\n# @type=email\n# @dottie/validate email\nA= # @sensitive\n", []string{"Whom to tell."}},
		{"paragraphs and lists", "# One of:\n#  - a\n#  - b\n#\n# Mind the case.\nA=\n", []string{"One of:\n- a\n- b\n\nMind the case."}},
		{"wrapped lines are joined", "# This sentence is far too long for one line and so it\n# goes on here.\nA=\n", []string{"This sentence is far too long for one line and so it goes on here."}},
		{"a box's prose goes to its first key", "# ====\n# Mail\n# One relay is enough.\n# ====\n# Its name.\nA=\n\nB=\n", []string{"Its name.\n\nOne relay is enough.", ""}},
		{"Windows line ends", "# Whom to tell.\r\nA=\r\n", []string{"Whom to tell."}},
	}, (*Key).Help)
}

func TestEveryActiveKeyIsListedOnce(t *testing.T) {
	pieces := []string{"", "#", "###", "# ----", "########", "# == T ==", "## T", "# T settings", "# Some words.", "# e.g.", "#     # on", "###> x ###",
		"###< x ###", "# [[T]]", "# ─", "# \xe2\x94", "# │", "A=1", "B= # why", "#A=2", "#   B=3", "# C=4 <- so", "# D = a b", "broken", "# @x"}
	for seed := range 2000 {
		file := envfile.Parse(strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Example(seed), "\n"))
		listed := map[string]int{}
		for _, key := range Read(file) {
			if listed[key.Name]++; len(key.Section) > 2 || key.Line == 0 {
				t.Fatalf("%+v", key)
			}
		}
		for _, e := range file.Entries {
			if listed[e.Key] > 1 || e.Kind == envfile.Assignment && listed[e.Key] == 0 {
				t.Fatalf("%s is listed %d times", e.Key, listed[e.Key])
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("# ======\n# M A I L   S E T U P\n# ======\n# Intro.\n\n## 2.1 Relay (only for those who need one) - see below\n# Set these.\nA_B=1 # x\n#A_C=2\n")
	f.Add("# --- 邮件配置（可选，用于发送通知和重置密码的邮件）---\n# Optional settings\nK=\n")
	f.Fuzz(func(t *testing.T, template string) {
		seen := map[string]bool{}
		for _, k := range Read(envfile.Parse(template)) {
			own, shared := k.HelpInParts()
			if seen[k.Name] || len(k.Headings) != len(k.Section) || len(k.Section) > 2 {
				t.Errorf("%s is listed twice, or has the headings %q for %q", k.Name, k.Headings, k.Section)
			}
			if utf8.ValidString(template) && !utf8.ValidString(own+shared+strings.Join(k.Titles(), "")) {
				t.Errorf("a character is cut in two in %+v", k)
			}
			seen[k.Name] = true
		}
	})
}

func TestOrdinaryWordsAreInOrder(t *testing.T) {
	if !slices.IsSorted(ordinaryWords[:]) {
		t.Error("a binary search would miss some")
	}
}
