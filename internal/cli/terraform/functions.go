package terraform

import (
	"strings"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	"sigs.k8s.io/yaml"
)

// pure holds those of Terraform's functions that need nothing but their arguments. None reads a file, so that
// checking someone's pull request shows nothing else of the machine.
var pure = map[string]function.Function{
	"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "max": stdlib.MaxFunc, "min": stdlib.MinFunc,

	"chomp": stdlib.ChompFunc, "format": stdlib.FormatFunc, "formatlist": stdlib.FormatListFunc, "join": stdlib.JoinFunc,
	"lower": stdlib.LowerFunc, "regex": stdlib.RegexFunc, "regexall": stdlib.RegexAllFunc, "replace": replace, "split": stdlib.SplitFunc,
	"substr": stdlib.SubstrFunc, "title": stdlib.TitleFunc, "trim": stdlib.TrimFunc, "trimprefix": stdlib.TrimPrefixFunc,
	"trimspace": stdlib.TrimSpaceFunc, "trimsuffix": stdlib.TrimSuffixFunc, "upper": stdlib.UpperFunc,

	"coalescelist": stdlib.CoalesceListFunc, "compact": stdlib.CompactFunc, "concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc,
	"distinct": stdlib.DistinctFunc, "element": stdlib.ElementFunc, "flatten": stdlib.FlattenFunc, "keys": stdlib.KeysFunc,
	"length": length, "lookup": lookup, "merge": stdlib.MergeFunc, "range": stdlib.RangeFunc, "reverse": stdlib.ReverseListFunc,
	"setintersection": stdlib.SetIntersectionFunc, "setsubtract": stdlib.SetSubtractFunc, "setunion": stdlib.SetUnionFunc,
	"slice": stdlib.SliceFunc, "sort": stdlib.SortFunc, "values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,

	"jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc, "yamldecode": yamlDecode,
	"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number), "tostring": stdlib.MakeToFunc(cty.String),
	"tolist": stdlib.MakeToFunc(cty.List(cty.DynamicPseudoType)), "tomap": stdlib.MakeToFunc(cty.Map(cty.DynamicPseudoType)),
	"toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),
}

var catching = map[string]function.Function{"try": tryfunc.TryFunc, "can": tryfunc.CanFunc}

var anyValue = function.Parameter{Type: cty.DynamicPseudoType, AllowNull: true}

func define(parameters []function.Parameter, rest *function.Parameter, run func(args []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		Params: parameters, VarParam: rest, Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return run(args) },
	})
}

var notRun = define(nil, &anyValue, func([]cty.Value) (cty.Value, error) { return cty.DynamicVal, nil })

var yamlDecode = define([]function.Parameter{{Type: cty.String}}, nil, func(args []cty.Value) (cty.Value, error) {
	text, err := yaml.YAMLToJSON([]byte(args[0].AsString()))
	if err != nil {
		return cty.NilVal, err
	}
	return stdlib.JSONDecode(cty.StringVal(string(text)))
})

// Terraform's versions of these three take more than the library's.
var (
	replace = define(stdlib.ReplaceFunc.Params(), nil, func(args []cty.Value) (cty.Value, error) {
		if old := args[1].AsString(); len(old) > 1 && strings.HasPrefix(old, "/") && strings.HasSuffix(old, "/") {
			return stdlib.RegexReplace(args[0], cty.StringVal(old[1:len(old)-1]), args[2])
		}
		return stdlib.Replace(args[0], args[1], args[2])
	})
	length = define([]function.Parameter{{Type: cty.DynamicPseudoType}}, nil, func(args []cty.Value) (cty.Value, error) {
		switch t := args[0].Type(); {
		case t == cty.String:
			return stdlib.Strlen(args[0])
		case t.IsObjectType():
			return cty.NumberIntVal(int64(len(t.AttributeTypes()))), nil
		}
		return stdlib.Length(args[0])
	})
	lookup = define([]function.Parameter{{Type: cty.DynamicPseudoType}, {Type: cty.String}}, &function.Parameter{
		Type: cty.DynamicPseudoType, AllowNull: true, AllowDynamicType: true,
	}, func(args []cty.Value) (cty.Value, error) {
		if t := args[0].Type(); len(args) > 3 || !t.IsObjectType() && !t.IsMapType() {
			return cty.NilVal, function.NewArgErrorf(0, "must be a map, before a key and at most one default")
		}
		if value, found := args[0].AsValueMap()[args[1].AsString()]; found {
			return value, nil
		} else if len(args) == 2 {
			return cty.NilVal, function.NewArgErrorf(1, "is not in the map")
		}
		return args[2], nil
	})
)
