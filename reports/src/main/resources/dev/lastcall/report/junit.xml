<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="{{scenario}}" tests="{{cases.size}}" failures="{{failures}}" errors="{{errors}}" skipped="{{skipped}}" time="{{time}}">
{{#cases}}
  <testcase classname="{{scenario}}" name="{{finding.check}}" time="0">{{#element}}<{{element}}{{#red}} type="{{type}}"{{/red}} message="{{headline}}"{{#red}}>{{finding.message}}</{{element}}>{{/red}}{{^red}}/>{{/red}}{{/element}}</testcase>
{{/cases}}
  <system-out>{{output}}</system-out>
</testsuite>
